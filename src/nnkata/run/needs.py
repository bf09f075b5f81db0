"""Which statements of a source some of its names need. Nothing else in it is ever run."""

import ast
import builtins
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection

from nnkata.run import fills
from nnkata.run.statements import ANY_NAME, Statement

_SETTINGS = {"setrecursionlimit", "getcontext", "setcontext"}  # of Python, and of `decimal`


def of(statements: list[Statement], wanted: Collection[str], in_order: bool) -> list[Statement]:
    """A notebook's cells need not be `in_order`: a name may be bound below where it is read."""
    filled = fills.of(statements, wanted)
    touching: dict[str, list[int]] = defaultdict(list)
    for index, statement in enumerate(statements):
        for name in statement.binds | filled.get(statement, set()):
            touching[name].append(index)
    end = len(statements)
    kept: set[int] = set()
    seen: set[tuple[str, int]] = set()
    to_find = [(name, end) for name in wanted]  # each name, as it is before that statement

    def keep(index: int, used_at: int) -> None:
        statement = statements[index]
        kept.add(index)
        to_find.extend((name, index) for name in statement.reads)
        to_find.extend((name, at) for name in statement.reads_later for at in (used_at, end))

    for index, statement in enumerate(statements):
        if _is_setting(statement):
            keep(index, end)
    while to_find:
        name, before = to_find.pop()
        if (name, before) in seen:
            continue
        seen.add((name, before))
        if name == ANY_NAME:
            to_find += [(each, before) for each in list(touching) if each != ANY_NAME]
            continue
        own = touching[name]
        last = own[place - 1] if (place := bisect_left(own, before)) else -1
        for index in touching[ANY_NAME]:
            if last < index < before:
                keep(index, before)
        if last >= 0:
            keep(last, before)
            if not (statements[last].overwrites and name in statements[last].binds):
                to_find.append((name, last))
        elif not in_order:
            to_find.append((name, end))
    return [statements[index] for index in sorted(kept)]


def without_rebinding(statements: list[Statement], functions: Collection[str]) -> list[Statement]:
    """In a notebook, `mse = mse(a, b)` or an import to compare with does not undo `def mse`.

    Nor does an experiment's `sum = 0` take `sum` from the functions above it, nor a loop that
    tries them with other constants leave its last one in force.
    """
    defined = {name for each in statements if each.is_definition for name in each.binds}
    protected, kept = defined & set(functions), []
    unread = set(vars(builtins))  # by any function further down
    first_binder = {name: each for each in reversed(statements) for name in each.binds}
    for each in reversed(statements):
        is_sweep = each.reads & protected and any(first_binder[n] is not each for n in each.binds)
        is_shadow = each.binds & unread and not each.imports
        is_experiment = each.binds & protected or is_sweep or is_shadow
        if each.is_definition or each.error or not is_experiment or _redefines(each, defined):
            kept.append(each)
        unread -= each.reads_later
    return kept[::-1]


def _redefines(statement: Statement, defined: set[str]) -> bool:
    """As `f = lambda x: ...`, `f = better_f` and `f = np.vectorize(f)` do."""
    match statement.node:
        case ast.Assign(value=ast.Lambda()):
            return True
        case ast.Assign(value=ast.Name(name) | ast.Call(args=[ast.Name(name), *_])):
            return name in defined
    return any(isinstance(node, ast.FunctionDef) for node in statement.loops)


def _is_setting(statement: Statement) -> bool:
    if isinstance(statement.node, ast.ImportFrom):
        return statement.node.module == "__future__"
    is_simple = isinstance(statement.node, (ast.Assign, ast.Expr))
    return is_simple and bool((statement.reads | statement.attributes) & _SETTINGS)
