"""Importing a learner's files from their text.

No bytecode is cached, so two saves in one second are two answers, and nothing stays in
`sys.modules`, so one answer's state never reaches the next.
"""

import builtins
import linecache
import sys
from collections.abc import Mapping, Sequence
from functools import lru_cache
from importlib.util import decode_source
from types import CodeType, ModuleType
from typing import Any, Protocol

from nnkata.answers import promises
from nnkata.answers.outcome import Stop
from nnkata.answers.sources import Source, Sources

PACKAGE = "exercises"
_DO_THE_WORK = {"tensorflow", "keras", "tf_keras", "torch", "jax", "scipy", "sklearn", "solutions"}
_LEAD_TO_THEM = {"nnkata", "tests", "importlib", "runpy"}


def refuse_shortcut(module: str) -> None:
    name = module.partition(".")[0]
    if name in _DO_THE_WORK | _LEAD_TO_THEM:
        raise Stop(
            f"Your answer imports {name}. Do the work yourself, with NumPy and plain Python."
        )


class Loader(Protocol):
    imported: list[str]  # by the latest `load`

    def load(self, exercise: str) -> Mapping[str, Any]:
        """The names that the answer to an exercise defines."""

    def module_of(self, code: CodeType) -> str | None:
        """Which of the learner's modules some code belongs to, if it is the learner's."""


class SourceLoader:
    def __init__(self, sources: Sources, folder: str = PACKAGE) -> None:
        self.sources = sources
        self.imported: list[str] = []
        self._folder = folder
        self._exercise = ""
        self._by_path = {source.path: name for name, source in sources.items()}
        self._package = ModuleType(PACKAGE)
        self._builtins = vars(builtins) | {"__import__": self._import, "input": _input}

    def load(self, exercise: str) -> Mapping[str, Any]:
        self.imported, self._exercise = [], exercise
        self._package = ModuleType(PACKAGE)
        return vars(self.module(exercise))

    def module_of(self, code: CodeType) -> str | None:
        return self._by_path.get(code.co_filename)

    def module(self, name: str) -> ModuleType:
        loaded = vars(self._package)
        if name not in loaded:
            self.imported.append(name)
            if name not in self.sources and name != self._exercise:
                raise ModuleNotFoundError(f"There is no {self._folder}/{name}.py")
            if name not in self.sources:
                raise Stop(f"{self._folder}/{name}.py is missing. `kata reset {name}` restores it.")
            source = self.sources[name]
            code, lines = _compile(source)
            linecache.cache[source.path] = (len(source.data), None, lines, source.path)
            module = loaded[name] = ModuleType(f"{PACKAGE}.{name}")
            vars(module).update(
                __file__=source.path, __package__=PACKAGE, __builtins__=self._builtins
            )
            _execute(code, module)
            if name != self._exercise:
                vars(module).update(promises.kept(module))
        return loaded[name]  # type: ignore[no-any-return]

    def _import(
        self,
        name: str,
        globals: Any = None,
        locals: Any = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        """`import`, as the learner's files see it: their siblings by any spelling, no shortcuts."""
        refuse_shortcut(name)
        first, _, rest = name.partition(".")
        if level or first == PACKAGE:
            member = name if level else rest
            for wanted in [member] if member else fromlist or ():
                self.module(wanted)
            return self.module(member) if member and fromlist else self._package
        if first in self.sources and first != "numpy" and first not in sys.stdlib_module_names:
            return self.module(first)
        try:
            return builtins.__import__(name, globals, locals, fromlist)
        except ModuleNotFoundError:
            self.imported.append(first)  # it may be an exercise whose file is missing
            raise


def _input(prompt: object = "") -> str:
    return input(prompt)  # whichever is in place at the time of the call


def _execute(code: CodeType, module: ModuleType) -> None:
    """Run a module, listed in `sys.modules` only meanwhile, where dataclasses look for it."""
    other = sys.modules.get(module.__name__)
    sys.modules[module.__name__] = module
    try:
        exec(code, vars(module))
    finally:
        sys.modules.pop(module.__name__, None)
        if other is not None:
            sys.modules[module.__name__] = other


@lru_cache(maxsize=128)
def _compile(source: Source) -> tuple[CodeType, list[str]]:
    try:
        text = decode_source(source.data)
    except (SyntaxError, UnicodeDecodeError, LookupError):
        raise Stop("Your file is not UTF-8 text. Save it as UTF-8.", path=source.path) from None
    if "\0" in text:
        raise Stop("Your file holds null bytes. Save it as UTF-8 text.", path=source.path)
    return compile(text, source.path, "exec", dont_inherit=True), text.splitlines(keepends=True)
