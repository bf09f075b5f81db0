"""Small automatic changes to a solution. Strong checks fail every one that changes its meaning."""

import ast
import copy
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from nnkata.author.stubs import is_given
from nnkata.course.stub import is_docstring

_OPERATORS: dict[type[ast.AST], list[type[ast.AST]]] = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Mult],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
_TWINS = [("sum", "mean"), ("max", "min"), ("maximum", "minimum"), ("argmax", "argmin")]
_TWINS += [("var", "std"), ("zeros", "ones"), ("zeros_like", "ones_like"), ("floor", "ceil")]
_TWIN = dict(_TWINS) | {b: a for a, b in _TWINS}
_COMMUTING = {"maximum", "minimum", "max", "min", "logaddexp", "add", "multiply"}


class Mutant(NamedTuple):
    line: int
    change: str  # "a + b -> a - b", which is also how an author marks it as equivalent
    code: str


def of(solution: str) -> list[Mutant]:
    tree, lines = ast.parse(solution), solution.splitlines()
    seen = {ast.unparse(tree)}
    mutants = []
    times: Counter[str] = Counter()  # so that a mark never covers a second place unseen
    own = [each for each in tree.body if not is_given(each, lines)]
    for statement in [m for n in own for m in (n.body if isinstance(n, ast.ClassDef) else [n])]:
        if is_given(statement, lines):
            continue
        for node in _mutable(statement):
            for changed in _changes(node):
                code = ast.unparse(copy.deepcopy(tree, {id(node): changed}))
                if code not in seen:
                    seen.add(code)
                    change = _described(statement, node, changed)
                    times[change] += 1
                    again = f" (place {times[change]})" if times[change] > 1 else ""
                    mutants.append(Mutant(node.lineno, change + again, code))
    return mutants


def _mutable(node: ast.AST) -> Iterator[ast.expr | ast.stmt]:
    """Every node but signatures, annotations, docstrings and zip's `strict`."""
    if is_docstring(node) or (isinstance(node, ast.keyword) and node.arg == "strict"):
        return
    if isinstance(node, (ast.expr, ast.stmt)):
        yield node
    for field, value in ast.iter_fields(node):
        if field not in ("annotation", "returns") and not isinstance(value, ast.arguments):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST):
                    yield from _mutable(child)


def _described(statement: ast.stmt, node: ast.AST, changed: ast.AST) -> str:
    """A lone constant could be anywhere, so it is shown in the expression around it."""
    context = node
    while len(ast.unparse(context)) < 6 and not isinstance(context, ast.stmt):
        context = next(n for n in ast.walk(statement) if context in ast.iter_child_nodes(n))
    after = copy.deepcopy(context, {id(node): changed})
    return " -> ".join(ast.unparse(each).partition("\n")[0] for each in (context, after))


def _with(node: ast.AST, **fields: object) -> ast.AST:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _changes(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.BinOp(left, op, right):
            yield from (_with(node, op=other()) for other in _OPERATORS.get(type(op), []))
            yield from (left, right)
            if not isinstance(op, (ast.Add, ast.Mult, ast.BitAnd, ast.BitOr)):
                yield _with(node, left=right, right=left)
        case ast.AugAssign(op=op) | ast.BoolOp(op=op):
            yield from (_with(node, op=other()) for other in _OPERATORS.get(type(op), []))
            if isinstance(node, ast.AugAssign):
                yield ast.Pass()
        case ast.Compare(ops=[comparison]):
            yield from (_with(node, ops=[op()]) for op in _OPERATORS.get(type(comparison), []))
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.IfExp(body=body, orelse=orelse):
            yield from (body, orelse)
        case ast.Constant(value=bool(flag)):
            yield ast.Constant(not flag)
        case ast.Constant(value=int(number)):
            yield from (ast.Constant(number + 1), ast.Constant(number - 1))
        case ast.Constant(value=float(real)):
            yield from (ast.Constant(other) for other in ([real * 2, real / 2] if real else [1.0]))
        case ast.Attribute(value=value, attr="T"):
            yield value
        case ast.Attribute(attr=name) if name in _TWIN:
            yield _with(node, attr=_TWIN[name])
        case ast.Call():
            yield from _changed_calls(node)


def _changed_calls(call: ast.Call) -> Iterator[ast.AST]:
    name = ast.unparse(call.func).rpartition(".")[2]
    for keyword in call.keywords:
        if keyword.arg == "axis":
            yield _with(call, keywords=[other for other in call.keywords if other is not keyword])
    if any(isinstance(argument, ast.Starred) for argument in call.args):
        return
    if call.args and not call.keywords and ast.unparse(call.func).startswith("np."):
        yield call.args[0]
    if len(call.args) >= 2 and name not in _COMMUTING:
        yield _with(call, args=[call.args[1], call.args[0], *call.args[2:]])
