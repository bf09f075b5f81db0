"""Reading a check file, with the other files in tests/ that it imports."""

import builtins
import traceback
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from types import ModuleType
from typing import Any

from nnkata import files
from nnkata.course.checks import Check
from nnkata.course.manifest import is_library
from nnkata.errors import KataError


@dataclass(frozen=True)
class CheckFile:
    path: Path
    checks: dict[str, Check]  # by the name that learners see: test_a_batch is "a batch"
    namespace: dict[str, Any]
    shared: list[str]  # the names of the files that it imports, directly or not


def read(path: Path) -> CheckFile:
    folder = _Folder(path.parent)
    try:
        namespace = vars(folder.module(path.stem))
    except (Exception, SystemExit) as error:
        raise error_in(path, error) from None
    checks, notes = {}, set()
    for name, value in namespace.items():
        if name.startswith("test_") and isinstance(value, Check):
            # A note is true of one check, and not of those that are derived from it.
            own = replace(value, note=None) if value.note in notes else value
            checks[name.removeprefix("test_").replace("_", " ")] = own
            notes.add(value.note)
    if all(each.is_hidden for each in checks.values()):
        kind = "check that is not hidden" if checks else "check"
        raise KataError(f"{files.shown(path)} has no {kind}. Write `test_NAME = check(...)`.")
    shared = sorted(f"{name}.py" for name in folder.modules.keys() - {path.stem})
    return CheckFile(path, checks, namespace, shared)


def error_in(path: Path, error: BaseException, context: str = "") -> KataError:
    """Turn whatever an author's file raised into a message with its file and line."""
    frames = traceback.extract_tb(error.__traceback__)
    places = [(Path(each.filename).resolve(), f":{each.lineno}") for each in frames]
    file, line = [(path, ""), *(each for each in places if each[0].parent == path.parent)][-1]
    is_told = isinstance(error, KataError) or not isinstance(error, (Exception, SystemExit))
    cause = str(error) if is_told else f"{type(error).__name__}: {error}"
    return KataError(f"{files.shown(file)}{line}: {context}{cause}")


class _Folder:
    """Its modules are run from their text, and kept out of `sys.modules`."""

    def __init__(self, path: Path) -> None:
        self.modules: dict[str, ModuleType] = {}
        self._path = path

    def module(self, name: str) -> ModuleType:
        if name not in self.modules:
            file = self._path / f"{name}.py"
            module = self.modules[name] = ModuleType(name)
            own = vars(builtins) | {"__import__": self._import}
            vars(module).update(__file__=str(file), __builtins__=own)
            exec(compile(files.read_text(file), str(file), "exec", dont_inherit=True), vars(module))
        return self.modules[name]

    def _import(
        self,
        name: str,
        globals: Any = None,
        locals: Any = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        stem = name.removeprefix("tests.") if fromlist else name
        if not is_library(stem) and (self._path / f"{stem}.py").is_file():
            return self.module(stem)
        if level or name.partition(".")[0] in ("tests", "solutions", "exercises", "labs"):
            raise KataError(
                "of the course, import only files in tests/, as `from shared import x`."
            )
        return builtins.__import__(name, globals, locals, fromlist, level)
