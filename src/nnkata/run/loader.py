"""Running a program's statements, as modules that import one another.

No bytecode is cached, so two saves in one second are two answers, and nothing stays in
`sys.modules`, so one answer's state never reaches the next.
"""

import __future__

import ast
import builtins
import linecache
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import PurePath
from types import CodeType, ModuleType
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from nnkata.course.manifest import is_library
from nnkata.run import limits, statements
from nnkata.run.outcome import CIRCULAR, RUNAWAYS, UNREADABLE, Place, Stop
from nnkata.run.program import PACKAGE, Module, Program
from nnkata.run.sources import Cell, Source
from nnkata.run.statements import ANY_NAME, Statement

_DO_THE_WORK = {"tensorflow", "keras", "tf_keras", "torch", "jax", "scipy", "sklearn", "solutions"}
_LEAD_TO_THEM = {"nnkata", "tests", "importlib", "runpy"}
_compiled: WeakKeyDictionary[Statement, CodeType] = WeakKeyDictionary()


class Failed(NamedTuple):
    statement: Statement
    error: BaseException


class Loader:
    """A statement that fails is passed over, as in a notebook. It matters only if a call fails."""

    def __init__(
        self,
        program: Program,
        timing: Mapping[str, Any] = limits.UNTIMED,
        imported: Callable[[ModuleType], None] = lambda library: None,
    ) -> None:
        self.program = program
        self.failures: list[Failed] = []
        self.files: dict[str, tuple[Source, Cell]] = {}  # by the file name that their code has
        self._modules: dict[Source, ModuleType] = {}
        self._folders: dict[str, ModuleType] = {}
        self._loading: list[Source] = []
        self._builtins = vars(builtins) | {"input": _input, **timing}
        self._imported = imported

    def module(self, source: Source, **preset: Any) -> ModuleType:
        if source.problem:
            text = f"{source.path} cannot be read: {source.problem}."
            raise Stop(UNREADABLE, text, Place(source.path))
        if source not in self._modules:
            self.program.want(source, [])
            module = self._modules[source] = ModuleType(f"{PACKAGE}.{source.stem}")
            own = self._builtins | {"__import__": _Importer(self, source)}
            vars(module).update(preset, __file__=source.path, __package__="", __builtins__=own)
            self._loading.append(source)
            try:
                with _listed(module):
                    self._execute(self.program.modules[source], vars(module))
            finally:
                self._loading.pop()
        return self._modules[source]

    def cause_of(self, error: BaseException | None, name: str | None) -> BaseException | None:
        """The failure in loading that lies behind a crash, or behind a name that has no value."""
        for statement, earlier in self.failures:
            is_fill = error is not None and not statement.binds and not statement.error
            if is_fill or (name and statement.binds & {name, ANY_NAME}):
                inner = earlier.name if isinstance(earlier, (NameError, AttributeError)) else None
                return (inner != name and self.cause_of(None, inner)) or earlier
        return None

    def _execute(self, module: Module, namespace: dict[str, Any]) -> None:
        flags = sum({_flag(each.node) for each in module.needed})
        queue, retried = list(module.needed), set()
        for statement in queue:
            try:
                exec(self._code(statement, module.source, flags), namespace)
            except (Exception, SystemExit, Stop) as error:
                if _is_fatal(error):
                    raise
                is_early = isinstance(error, NameError) and module.source.is_notebook
                if is_early and statement not in retried:  # its cell may have run after later ones
                    retried.add(statement)
                    queue.append(statement)
                else:
                    self.failures.append(Failed(statement, error))

    def _code(self, statement: Statement, source: Source, flags: int) -> CodeType:
        cell = statement.cell
        name = statements.filename(source, cell) if cell.text else "<nnkata>"
        if cell.text and name not in self.files:
            self.files[name] = source, cell
            linecache.cache[name] = (len(cell.text), None, cell.text.splitlines(True), name)
        if statement.error:
            raise statement.error.with_traceback(None)
        if statement not in _compiled:
            limits.add_ticks(statement.loops)
            tree = ast.Module([statement.node], [])
            _compiled[statement] = compile(tree, name, "exec", flags, dont_inherit=True)
        return _compiled[statement]

    def own(self, dotted: str, importer: Source, level: int) -> ModuleType | None:
        """The learner's module or folder of that name, if there is one."""
        if source := self.program.find(dotted, importer, level):
            return self.module(source)
        if self.program.is_folder(dotted) and (level or not _is_installed(dotted)):
            return self._folders.setdefault(dotted, ModuleType(dotted))
        return None

    def missing(self, name: str, dotted: str, importer: Source, level: int) -> BaseException:
        """Why `from dotted import name` finds nothing."""
        source = self.program.find(dotted, importer, level)
        if source in self._loading and source != importer:
            text = f"{source.path} and {importer.path} import each other. Remove one import."
            return Stop(CIRCULAR, text)
        where = source.path if source else dotted or "this folder"
        return self.cause_of(None, name) or ImportError(f"cannot import {name} from {where}")

    def library(self, dotted: str, fromlist: Sequence[str]) -> ModuleType:
        refuse_shortcut(dotted)
        if not _is_installed(dotted):
            raise ModuleNotFoundError(f"No module named {dotted!r}", name=dotted)
        module = builtins.__import__(dotted, fromlist=fromlist)
        if is_library(dotted.partition(".")[0]):
            self._imported(module)
        return module


class _Importer(NamedTuple):
    """`import`, as one of the learner's files sees it: their other files first, no shortcuts."""

    loader: Loader
    source: Source

    def __call__(
        self,
        name: str,
        globals: Any = None,
        locals: Any = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        loader, source = self
        module = loader.own(name, source, level)
        if module is None:
            return loader.library(name, fromlist or ())
        for member in fromlist or ():
            if member != ANY_NAME and member not in vars(module):
                inner = loader.own(f"{name}.{member}".strip("."), source, level)
                if inner is None:
                    raise loader.missing(member, name, source, level)
                setattr(module, member, inner)
        while not fromlist and "." in name:
            name, _, member = name.rpartition(".")
            inner, module = module, loader.own(name, source, level) or ModuleType(name)
            setattr(module, member, inner)
        return module


def refuse_shortcut(module: str) -> None:
    name = module.partition(".")[0]
    if name in _DO_THE_WORK | _LEAD_TO_THEM:
        text = f"Your answer imports {name}. Do the work yourself, with NumPy and plain Python."
        raise Stop("shortcut", text)


def _is_installed(dotted: str) -> bool:
    """A module that Python finds only from where it was started would be missing in grading."""
    top = dotted.partition(".")[0]
    if is_library(top):
        return True
    spec = find_spec(top) if top else None
    places = [spec.origin or "", *(spec.submodule_search_locations or ())] if spec else []
    return any(part.endswith("-packages") for each in places for part in PurePath(each).parts)


def _is_fatal(error: BaseException) -> bool:
    if isinstance(error, Stop):
        return error.fault.id in RUNAWAYS
    return isinstance(error, MemoryError) or type(error).__name__ == "BdbQuit"


def _flag(node: ast.stmt) -> int:
    if isinstance(node, ast.ImportFrom) and node.module == "__future__":
        return getattr(getattr(__future__, node.names[0].name, None), "compiler_flag", 0)
    return 0


def _input(prompt: object = "") -> str:
    return input(prompt)  # whichever is in place at the time of the call


@contextmanager
def _listed(module: ModuleType) -> Iterator[None]:
    """Keep a module in `sys.modules` only while it runs, where dataclasses look for it."""
    other = sys.modules.get(module.__name__)
    sys.modules[module.__name__] = module
    try:
        yield
    finally:
        sys.modules.pop(module.__name__, None)
        if other is not None:
            sys.modules[module.__name__] = other
