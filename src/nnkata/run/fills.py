"""Which names a top-level statement may fill: change in place, as `TABLE[k] = v` does.

This cannot be known for sure, so it errs towards yes.
"""

import ast
from collections import defaultdict
from collections.abc import Collection, Iterable

from nnkata.course.manifest import is_library
from nnkata.run.statements import Statement

_METHODS = {"append", "extend", "insert", "add", "update", "setdefault", "pop", "popitem"}
_ONLY_LOOK = {"print", "display", "plt", "pyplot", "matplotlib", "sns", "nnkata"}
_CONSTANT = (ast.Constant, ast.UnaryOp, ast.BinOp, ast.Tuple, ast.operator, ast.unaryop, ast.Load)


def of(statements: list[Statement], wanted: Collection[str]) -> dict[Statement, set[str]]:
    """A call of a wanted function is an experiment, whatever that function keeps between calls."""
    acting = [each for each in statements if _actions(each)]
    if not acting:
        return {}
    module = _Module(statements, wanted)
    return {each: module.with_holders(module.filled_by(each)) for each in acting}


class _Module:
    def __init__(self, statements: list[Statement], wanted: Collection[str]) -> None:
        self._wanted = set(wanted)
        self._binders: dict[str, list[Statement]] = defaultdict(list)
        self._holders: dict[str, set[str]] = defaultdict(set)
        for statement in statements:
            for name in statement.binds:
                self._binders[name].append(statement)
        self._data = {n for n, each in self._binders.items() if not all(map(_is_fixed, each))}
        for statement in statements:
            self._note_holders(statement)
        self._filled_in: dict[Statement, set[str]] = {}

    def filled_by(self, statement: Statement) -> set[str]:
        actions = _actions(statement)
        stored, called = self._changes(actions)
        if statement.is_definition:  # `@f.register` fills f
            stored |= {_root(each) for each in actions if isinstance(each, ast.Attribute)}
        elif statement.reads & self._wanted:
            return stored | (called & self._by_method(actions))
        used = {n.id for each in actions for n in ast.walk(each) if isinstance(n, ast.Name)}
        through = (self._filled_inside(each) & each.reads_later for each in self._reached(used))
        declared = (each.declared for each in self._reached(used))
        return stored.union(called & self._data, *through, *declared)

    def with_holders(self, names: set[str]) -> set[str]:
        found = list(names)
        for name in found:
            found += self._holders[name] - names
            names = names | self._holders[name]
        return names

    def _note_holders(self, statement: Statement) -> None:
        """After `b = [a]`, to fill a is to fill b. After `b = a[0]`, the reverse holds too."""
        if statement.is_definition:
            return
        for name in statement.reads & self._data:
            self._holders[name] |= statement.binds
        for node in ast.walk(statement.node):
            if isinstance(node, (ast.Assign, ast.For)):
                whole = {_root(node.value)} if isinstance(node, ast.Assign) else statement.reads
                for name in statement.binds:
                    self._holders[name] |= whole & self._data

    def _reached(self, names: set[str]) -> list[Statement]:
        """The definitions that could run when these names are used."""
        found, seen = list(names - self._wanted), names | self._wanted
        for name in found:
            for binder in self._binders.get(name, ()):
                new = (binder.reads | binder.reads_later) - seen
                found += new
                seen |= new
        return [b for name in found for b in self._binders.get(name, ()) if b.is_definition]

    def _filled_inside(self, definition: Statement) -> set[str]:
        if definition not in self._filled_in:
            self._filled_in[definition] = set()  # for a function that calls itself
            stored, called = self._changes([definition.node])
            fixed = (definition.reads_later - self._data) | _ONLY_LOOK
            self._filled_in[definition] = stored | (called - fixed)
        return self._filled_in[definition]

    def _changes(self, nodes: Iterable[ast.AST]) -> tuple[set[str], set[str]]:
        """The names that are stored into, and those that a call may change."""
        stored, called = set(), self._by_method(nodes)
        for node in (each for top in nodes for each in ast.walk(top)):
            match node:
                case ast.Subscript(ctx=ast.Store() | ast.Del()) | ast.Attribute(ctx=ast.Store()):
                    stored.add(_root(node))
                case ast.AugAssign(target=ast.Name(name)):
                    called.add(name)
                case ast.Expr(ast.Call(callee, arguments, keywords)) if self._may_fill(callee):
                    called.update(map(_root, [*arguments, *(each.value for each in keywords)]))
                case ast.Call(ast.Name(name) as callee, arguments) if name in self._binders:
                    called.update(map(_root, arguments) if self._fills_arguments(name) else ())
                case ast.keyword("out", value):
                    called.add(_root(value))
        return stored, called

    def _by_method(self, nodes: Iterable[ast.AST]) -> set[str]:
        """A method whose result is thrown away was called for what it changes."""
        found = set()
        for node in (each for top in nodes for each in ast.walk(top)):
            match node:
                case ast.Expr(ast.Call(ast.Attribute(owner))):
                    found.add(_root(owner))
                case ast.Call(ast.Attribute(owner, method)) if method in _METHODS:
                    found.add(_root(owner))
        return found - _ONLY_LOOK

    def _may_fill(self, callee: ast.expr) -> bool:
        name = _root(callee)
        is_own = any(each.is_definition for each in self._binders.get(name, ()))
        return name not in _ONLY_LOOK and (not is_own or self._fills_arguments(name))

    def _fills_arguments(self, function: str) -> bool:
        own = [each for each in self._binders[function] if each.is_definition]
        return function not in self._wanted and any(
            self._filled_inside(each) - each.reads_later - {""} for each in own
        )


def _actions(statement: Statement) -> list[ast.AST]:
    """The parts of a statement that run at once, and could fill something."""
    node = statement.node
    if isinstance(node, ast.FunctionDef):
        return list(node.decorator_list)
    if isinstance(node, ast.ClassDef):
        return [*node.decorator_list, *node.bases]
    is_idle = isinstance(node, (ast.Import, ast.ImportFrom)) or not statement.reads
    return [] if is_idle else [node]


def _is_fixed(binder: Statement) -> bool:
    """Whether it binds a function, a constant or a library, which no call fills."""
    match binder.node:
        case ast.Import([ast.alias(module)]) | ast.ImportFrom(str(module)):
            return is_library(module.partition(".")[0])
        case ast.Assign(value=value) | ast.AnnAssign(value=ast.expr() as value):
            return all(isinstance(each, _CONSTANT) for each in ast.walk(value))
    return isinstance(binder.node, ast.FunctionDef)


def _root(node: ast.AST) -> str:
    """`a`, of `a.b[0].c()`."""
    while isinstance(node, (ast.Attribute, ast.Subscript, ast.Starred, ast.Call)):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""
