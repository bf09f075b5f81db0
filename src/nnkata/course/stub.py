"""What a stub tells the engine: what the learner writes, and which results must be arrays."""

import ast
import types
from functools import cache
from typing import Any, NamedTuple

# Where a result must be an array: True, False, a tuple with one for each part, or [one for all].
Arrays = Any
EVERYWHERE = "everywhere"  # that TensorFlow has one


class Stub(NamedTuple):
    to_write: list[str]
    arrays: dict[str, Arrays]  # by function
    methods: dict[str, list[str]]  # by class


@cache
def read(text: str) -> Stub:
    body = ast.parse(text).body
    functions = [node for node in body if isinstance(node, ast.FunctionDef)]
    return Stub(
        [node.name for node in functions if is_unwritten(node)],
        {node.name: _arrays(node.returns) for node in functions},
        {n.name: [m.name for m in methods(n)] for n in body if isinstance(n, ast.ClassDef)},
    )


def methods(node: ast.ClassDef) -> list[ast.FunctionDef]:
    return [each for each in node.body if isinstance(each, ast.FunctionDef)]


def is_docstring(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(getattr(node.value, "value", None), str)


def is_unwritten(node: ast.AST) -> bool:
    """Whether a function does nothing but raise NotImplementedError, or a class is all such."""
    if isinstance(node, ast.ClassDef):
        working = [each for each in methods(node) if each.name not in ("__init__", "__repr__")]
        return bool(working) and all(map(is_unwritten, working))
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
