"""What a stub tells the engine: which functions the learner writes, and which are given."""

import ast
import types
from functools import cache
from typing import Any, NamedTuple

# Where a result must be an array: True, False, a tuple with one for each part, or [one for all].
Arrays = Any


class Stub(NamedTuple):
    to_write: list[str]
    arrays: dict[str, Arrays]  # by function


@cache
def read(text: str) -> Stub:
    functions = [node for node in ast.parse(text).body if isinstance(node, ast.FunctionDef)]
    return Stub(
        [node.name for node in functions if is_unwritten(node)],
        {node.name: _arrays(node.returns) for node in functions},
    )


def is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(getattr(node.value, "value", None), str)


def is_unwritten(node: ast.AST) -> bool:
    """Whether this is a function that does nothing but raise NotImplementedError."""
    if not isinstance(node, ast.FunctionDef):
        return False
    match [each for each in node.body if not is_docstring(each)]:
        case [ast.Raise(exc=ast.Name(name) | ast.Call(func=ast.Name(name)))]:
            return name == "NotImplementedError"
    return False


def _arrays(annotation: ast.expr | None) -> Arrays:
    match annotation:
        case ast.Subscript(
            ast.Name("tuple"), ast.Tuple([each, ast.Constant(types.EllipsisType())])
        ):
            return [_arrays(each)]
        case ast.Subscript(ast.Name("tuple"), ast.Tuple(parts)):
            return tuple(map(_arrays, parts))
        case ast.Subscript(ast.Name("list"), each):
            return [_arrays(each)]
        case ast.Subscript(generic):
            return _arrays(generic)
        case ast.Name(name) | ast.Attribute(attr=name):
            return name in ("ndarray", "NDArray")
    return False
