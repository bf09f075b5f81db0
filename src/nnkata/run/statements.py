"""The top-level statements of a source, each with the names that it binds and reads."""

import ast
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from nnkata.course.stub import is_docstring, is_unwritten
from nnkata.run import cells
from nnkata.run.sources import Cell, Source

ANY_NAME = "*"  # what `from x import *` or `exec` binds, and what `globals()` or `eval` reads
_DEFINITION = re.compile(r"^(?:def|class) +(\w+)", re.MULTILINE)
_SURELY_BIND = (ast.FunctionDef, ast.ClassDef, ast.Assign, ast.AnnAssign, ast.ImportFrom)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


@dataclass
class Scope:
    binds: set[str] = field(default_factory=set)
    reads: set[str] = field(default_factory=set)
    reads_later: set[str] = field(default_factory=set)  # when a function in it is called
    declared: set[str] = field(default_factory=set)  # global or nonlocal


@dataclass(eq=False)
class Statement(Scope):
    node: ast.stmt = field(default_factory=ast.Pass)
    cell: Cell = Cell(0, "")  # noqa: RUF009
    error: SyntaxError | None = None  # if it stands for code that cannot be parsed
    attributes: set[str] = field(default_factory=set)
    imports: list[ast.Import | ast.ImportFrom] = field(default_factory=list)
    loops: list[ast.AST] = field(default_factory=list)  # and functions, which may recurse

    __eq__, __hash__ = object.__eq__, object.__hash__

    @property
    def is_definition(self) -> bool:
        return isinstance(self.node, (ast.FunctionDef, ast.ClassDef))

    @property
    def overwrites(self) -> bool:
        """Whether whatever its names meant before is gone. `import a.b` adds to `import a`."""
        if isinstance(self.node, ast.Import):
            return self.node.names[0].asname is not None
        return isinstance(self.node, _SURELY_BIND) or self.error is not None


def filename(source: Source, cell: Cell) -> str:
    return f"{source.path}, cell {cell.number}" if cell.number else source.path


@lru_cache(maxsize=256)
def of(source: Source) -> list[Statement]:
    found: list[Statement] = []
    unreadable = []
    for cell in source.cells:
        try:
            body, lost = cells.parse(source, cell, filename(source, cell))
            if not source.is_notebook:
                _refuse_stray_return(body, source.path)
            found += [analysed(node, cell) for node in _simplest(body, source.is_notebook)]
        except SyntaxError as error:
            lost = [cells.Unreadable(error, cell.text)]
        except RecursionError:
            lost = [cells.Unreadable(SyntaxError("nested too deeply"), cell.text)]
        for error_there, text in lost:
            names = set(_DEFINITION.findall(text)) if source.is_notebook else {ANY_NAME}
            unreadable.append(Statement(binds=names, cell=cell, error=error_there))
    if not source.is_notebook:
        return found + unreadable
    # A cell that cannot run replaces nothing, and a stub that is pasted again replaces no work.
    stubs = [each for each in found if is_unwritten(each.node)]
    return stubs + unreadable + [each for each in found if not is_unwritten(each.node)]


def analysed(node: ast.stmt, cell: Cell) -> Statement:
    statement = Statement(node=node, cell=cell)
    _scan([node], statement, statement)
    if statement.reads & {"exec", "globals"}:
        statement.binds.add(ANY_NAME)
    for names in (statement.reads, statement.reads_later):
        if names & {"eval", "globals"}:
            names.add(ANY_NAME)
    return statement


def _refuse_stray_return(body: list[ast.stmt], path: str) -> None:
    """A `return` outside any function parses, but Python would not run the file."""
    simple = (ast.FunctionDef, ast.Import, ast.ImportFrom, ast.Expr, ast.Assign)
    if rest := [node for node in body if not isinstance(node, simple)]:
        compile(ast.Module(rest, []), path, "exec", dont_inherit=True)


def _simplest(body: Iterable[ast.stmt], is_main: bool) -> Iterator[ast.stmt]:
    """One import a statement, and nothing that could never run or matter."""
    for node in body:
        match node:
            case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")])):
                yield from _simplest(node.body if is_main else node.orelse, is_main)
            case ast.Import(names):
                yield from (ast.copy_location(ast.Import([each]), node) for each in names)
            case ast.ImportFrom(module, names, level):
                for each in names:
                    yield ast.copy_location(ast.ImportFrom(module, [each], level), node)
            case ast.AnnAssign(value=None):
                pass
            case _ if not is_docstring(node):
                yield node


def _scan(nodes: Iterable[ast.AST | None], scope: Scope, statement: Statement) -> None:
    for node in nodes:
        if isinstance(node, ast.Name):
            (scope.reads if isinstance(node.ctx, ast.Load) else scope.binds).add(node.id)
        elif isinstance(node, ast.Attribute):
            statement.attributes.add(node.attr)
            _scan([node.value], scope, statement)
        elif isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)):
            _scan_function(node, scope, statement)
        elif isinstance(node, (ast.ClassDef, *_COMPREHENSIONS)):
            _scan_block(node, scope, statement)
        elif node is not None and node._fields and not isinstance(node, ast.Constant):
            if not isinstance(node, ast.expr):
                _note(node, scope, statement)
            _scan(ast.iter_child_nodes(node), scope, statement)


def _scan_function(
    node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda, scope: Scope, statement: Statement
) -> None:
    _scan([node.args], scope, statement)
    inner = Scope({each.arg for each in ast.iter_child_nodes(node.args) if type(each) is ast.arg})
    if isinstance(node, ast.Lambda):
        _scan([node.body], inner, statement)
    else:
        scope.binds.add(node.name)
        statement.loops.append(node)
        _scan([*node.decorator_list, node.returns], scope, statement)
        _scan(node.body, inner, statement)
    scope.reads_later |= (inner.reads | inner.reads_later) - (inner.binds - inner.declared)
    statement.declared |= inner.declared


def _scan_block(node: ast.AST, scope: Scope, statement: Statement) -> None:
    """A class or a comprehension, which runs at once but keeps its names to itself."""
    inner = Scope()
    _scan(ast.iter_child_nodes(node), inner, statement)
    if isinstance(node, ast.ClassDef):
        scope.binds.add(node.name)
        inner.binds.clear()  # its methods do not see them
    else:
        _scan([node.generators[0].iter], scope, Statement())  # type: ignore[attr-defined]
    scope.reads |= inner.reads - inner.binds
    scope.reads_later |= inner.reads_later - inner.binds


def _note(node: ast.AST, scope: Scope, statement: Statement) -> None:
    match node:
        case ast.For() | ast.While() | ast.comprehension():
            statement.loops.append(node)
        case ast.AugAssign(target=ast.Name(name)):
            scope.reads.add(name)
        case ast.Import(names) | ast.ImportFrom(names=names):
            statement.imports.append(node)
            scope.binds.update(each.asname or each.name.partition(".")[0] for each in names)
        case ast.Global(declared) | ast.Nonlocal(declared):
            scope.declared.update(declared)
        case ast.ExceptHandler(name=str(name)) | ast.MatchAs(name=str(name)):
            scope.binds.add(name)
