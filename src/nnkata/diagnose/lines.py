"""Lines of a failing answer that cannot do what they seem to, found in its syntax tree."""

import ast
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from nnkata.diagnose.snippets import Snippet
from nnkata.judge.verdict import Diagnosis, Said
from nnkata.run.outcome import Place

_GIVE_NONE = {"reverse", "sort", "append", "extend", "insert", "fill"}
_ONLY_RETURN = {
    *("clip", "maximum", "minimum", "where", "exp", "log", "sqrt", "abs", "square", "pad", "round"),
    *("reshape", "transpose", "flatten", "ravel", "astype", "squeeze", "expand_dims", "swapaxes"),
    *("sum", "mean", "max", "min", "array", "asarray", "concatenate", "flip", "copy"),
    *("reversed", "sorted"),
}


class Found(NamedTuple):
    diagnosis: Diagnosis
    place: Place


def idle(snippets: list[Snippet], met_none: bool) -> Found | None:
    """Of the lines that the failing call ran. Unless None turned up, `append` was no list's."""
    rules = [_compares, _thrown_away, *[_none_used] * met_none, _pads_every_axis]
    return next(_search(snippets, rules), None)


def random(snippets: list[Snippet]) -> Found | None:
    return next(_search(snippets, [_draws]), None)


def unused_arguments(snippets: list[Snippet], function: str) -> list[str]:
    for node in [each.node for each in snippets]:
        if isinstance(node, ast.FunctionDef) and node.name == function:
            read = {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
            is_dynamic = read & {"locals", "vars", "eval"}
            return (
                [] if is_dynamic else [each.arg for each in node.args.args if each.arg not in read]
            )
    return []


def _search(
    snippets: list[Snippet], rules: Sequence[Callable[[ast.AST, Snippet], Said]]
) -> Iterator[Found]:
    for snippet in snippets:
        for statement in snippet.statements_run():
            for node in snippet.parts(statement):
                for rule in rules:
                    if said := rule(node, snippet):
                        place = snippet.place(node)
                        yield Found(Diagnosis(said[0], said[1].format(line=place.line)), place)


def _is_numpy(node: ast.expr) -> bool:
    return ast.unparse(node) in ("np", "numpy")


def _compares(node: ast.AST, snippet: Snippet) -> Said:
    match node:
        case ast.Expr(ast.Compare(ops=[ast.Eq()])):
            return (
                "compares",
                "Line {line} compares, with ==, and stores nothing. To store, write one =.",
            )
    return None


def _thrown_away(node: ast.AST, snippet: Snippet) -> Said:
    match node:
        case ast.Expr(ast.BinOp()):
            is_idle = True
        case ast.Expr(ast.Call(ast.Attribute(owner, name), arguments, keywords)):
            writes = any(each.arg == "out" for each in keywords)
            writes |= name != "where" and len(arguments) > (3 if name == "clip" else 2)
            is_own = ast.unparse(owner) == "self"
            returns = name in _ONLY_RETURN or (name == "append" and _is_numpy(owner))
            is_idle = returns and not writes and not is_own
        case ast.Expr(ast.Call(ast.Name(name))):
            is_idle = name in ("reversed", "sorted", "max", "min", "abs")
        case _:
            return None
    text = "Line {line} works out a new value, and throws it away. Give it a name, or return it."
    return ("result-unused", text) if is_idle else None


def _none_used(node: ast.AST, snippet: Snippet) -> Said:
    if not isinstance(node, (ast.Return, ast.Assign)) or node.value is None:
        return None
    for each in getattr(node.value, "elts", [node.value]):
        match each:
            case ast.Call(ast.Name("print")):
                return (
                    "uses-none",
                    "On line {line}, print only shows its argument, and gives None. "
                    "Use the value itself.",
                )
            case ast.Call(ast.Attribute(of, name)) if name in _GIVE_NONE and not _is_numpy(of):
                return (
                    "uses-none",
                    f"On line {{line}}, `.{name}()` works in place, and gives None. "
                    "Call it on a line of its own.",
                )
    return None


def _pads_every_axis(node: ast.AST, snippet: Snippet) -> Said:
    def is_one_number(width: ast.expr, depth: int = 0) -> bool:
        if isinstance(width, ast.Name) and depth < 3:
            values = snippet.values_of(width.id)
            return bool(values) and all(is_one_number(each, depth + 1) for each in values)
        is_division = isinstance(width, ast.BinOp) and isinstance(width.op, (ast.FloorDiv, ast.Sub))
        return is_division or isinstance(width, ast.Constant)

    match node:
        case ast.Call(ast.Attribute(owner, "pad"), [ast.Name(name), width, *_]) if _is_numpy(owner):
            if is_one_number(width) and len(snippet.shapes.get(name, ())) > 2:
                return (
                    "pads-every-axis",
                    "On line {line}, np.pad is given one number, so it pads every axis, the first "
                    "and the last too. It also takes a (before, after) pair for each axis.",
                )
    return None


def _draws(node: ast.AST, snippet: Snippet) -> Said:
    if isinstance(node, ast.Call) and "random" in ast.unparse(node.func).split("."):
        return (
            "draws-at-random",
            "Line {line} draws random numbers, so the same call gives different results.",
        )
    return None
