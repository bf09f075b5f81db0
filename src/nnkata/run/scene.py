"""The scene of a crash: the learner's expression that failed, and what its parts were."""

import ast
import inspect
from contextlib import suppress
from difflib import get_close_matches
from itertools import islice
from types import TracebackType
from typing import Any

import numpy as np

from nnkata.run import statements
from nnkata.run.loader import Loader
from nnkata.run.outcome import Part, Stop


def of(error: BaseException, loader: Loader, exercise: str) -> list[Part]:
    """The expression itself comes first, with the real name that is nearest to a wrong one."""
    own, each = None, error.__traceback__
    while each:
        code = each.tb_frame.f_code
        source, _ = loader.files.get(code.co_filename, (None, None))
        function = code.co_qualname.partition(".")[0]
        if source and loader.program.exercise_of(source, function) in (exercise, None):
            own = each
        each = each.tb_next
    if own is None or (found := _failing(own, loader)) is None:
        return []
    node, beside = found
    names = own.tb_frame.f_globals | dict(own.tb_frame.f_locals)
    parts = [Part(ast.unparse(node), type(node).__name__, names=_nearest(error, names))]
    near = [c for each in ast.iter_child_nodes(node) for c in (each, *ast.iter_child_nodes(each))]
    for expression in [each for each in [*beside, *near] if isinstance(each, ast.expr)][:30]:
        with suppress(Exception, Stop):
            text = ast.unparse(expression)
            parts.append(_part(text, eval(text, names)))
    return parts


def _failing(place: TracebackType, loader: Loader) -> tuple[ast.AST, list[ast.AST]] | None:
    """With, for the target of an assignment, its value and itself."""
    code = place.tb_frame.f_code
    source, cell = loader.files[code.co_filename]
    line, end_line, column, end = next(islice(code.co_positions(), place.tb_lasti // 2, None))
    nodes = [n for each in statements.of(source) if each.cell == cell for n in ast.walk(each.node)]
    ending = [
        node
        for node in nodes
        if isinstance(node, (ast.expr, ast.If, ast.While, ast.AugAssign, ast.Raise, ast.Assert))
        and (node.end_lineno, node.end_col_offset) == (end_line, end)
        and not ast.unparse(node).startswith("__ti")  # which the timer added
    ]
    exact = [node for node in ending if (node.lineno, node.col_offset) == (line, column)]
    node = next(iter(exact or [each for each in ending if isinstance(each, ast.Call)]), None)
    if isinstance(node, (ast.If, ast.While, ast.IfExp, ast.Assert)):
        test = node.test
        is_timed = isinstance(node, ast.While) and isinstance(test, ast.BoolOp)
        node = test.values[-1] if is_timed else test  # type: ignore[attr-defined]
    if node is None:
        return None
    values = [each.value for each in nodes if isinstance(each, ast.Assign) and node in each.targets]
    return node, [*values, node]


def _nearest(error: BaseException, names: dict[str, Any]) -> tuple[str, ...]:
    if not isinstance(error, (NameError, AttributeError)) or not error.name:
        return ()
    known = dir(error.obj) if isinstance(error, AttributeError) else list(names)
    return tuple(get_close_matches(error.name, [n for n in known if n[0] != "_"], 1, cutoff=0.7))


def _part(code: str, value: Any) -> Part:
    if isinstance(value, np.ndarray):
        return Part(code, "array", value.shape, value.dtype.kind)
    if isinstance(value, (list, tuple)):
        kind = "list" if isinstance(value, list) else "tuple"
        return Part(code, kind, (len(value),))
    if isinstance(value, (int, float, np.number, np.bool_)):
        return Part(code, "number", (), np.asarray(value).dtype.kind, number=float(value))
    if inspect.ismodule(value):
        return Part(code, "module", names=(value.__name__,))
    if inspect.isfunction(value):
        return Part(code, "function", names=tuple(inspect.signature(value).parameters))
    return Part(code, "None" if value is None else "function" if callable(value) else "object")
