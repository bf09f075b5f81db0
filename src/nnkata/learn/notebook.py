"""Notebooks: `show` an exercise, define its functions in a cell, and `verify` them."""

import dis
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from types import CodeType, FunctionType, ModuleType
from typing import Any

from nnkata.answers.loader import refuse_shortcut
from nnkata.answers.local import LocalAnswers
from nnkata.course import manifest, reference
from nnkata.course.recording import Recordings
from nnkata.judge import feedback, judging
from nnkata.judge.trial import Trial
from nnkata.judge.verdict import Verdict
from nnkata.learn.progress import Progress
from nnkata.learn.workspace import NO_TENSORFLOW


@dataclass(frozen=True)
class Result(Verdict):
    """A verdict that has been printed already, and is true only for a pass."""

    def __bool__(self) -> bool:
        return self.passed

    def _ipython_display_(self) -> None:
        pass


def show(name: str | None = None) -> None:
    """Print an exercise's stub, to copy into a cell; or, with no name, list the exercises."""
    if name is None:
        for chapter, exercises in _course().chapters.items():
            print(f"{chapter}: {', '.join(each.name for each in exercises)}")
        return
    about = _recordings()[_name(name)].about
    stub = about.stub
    for earlier in about.prerequisites:
        note = rf"# Uses your \1, from the exercise {earlier}: define that in a cell first."
        stub = re.sub(rf"(?m)^from {earlier} import (.+)$", note, stub)
    print(stub)


def verify(exercise: str | Callable[..., Any]) -> Result:
    """Check an exercise, given its name or one of its functions, and print the verdict."""
    name = _name(exercise)
    namespace = getattr(exercise, "__globals__", None) or sys._getframe(1).f_globals
    loader = CellLoader(namespace)
    answers, recordings, progress = LocalAnswers(loader), _recordings(), _progress(name)
    verdict = judging.replay(Trial(recordings[name], answers), recordings, progress.counterexamples)
    if verdict.passed and reference.usable():
        print(feedback.searching(verdict), flush=True)
        verdict = judging.confirm(Trial(recordings[name], answers), recordings, progress.keep)
    elif verdict.passed:
        other_backend = "Keras runs on another backend here, so the search was left out"
        print(f"{other_backend if reference.installed() else NO_TENSORFLOW}.")
    evidence = verdict.evidence
    for cell in loader.cells:
        evidence = evidence.replace(f"{cell}:", "your cell, line ")
    verdict = replace(verdict, evidence=evidence, path="", line=0)
    print("\n\n".join(text for _, text in feedback.parts(verdict, 'nnkata.hint("{}")')))
    return Result(**vars(verdict))


def hint(exercise: str | Callable[..., Any]) -> None:
    """Print the next hint."""
    name = _name(exercise)
    hints = _recordings()[name].about.hints
    number = _progress(name).take_hint(len(hints))
    print(f"{name}, hint {number} of {len(hints)}: {hints[number - 1]}")


class CellLoader:
    """Takes answers from a notebook's variables instead of from files."""

    def __init__(self, namespace: dict[str, Any]) -> None:
        self.imported: list[str] = []
        self.cells: set[str] = set()
        self._namespace = namespace
        self._exercise = ""

    def load(self, exercise: str) -> Mapping[str, Any]:
        self._exercise, self.imported = exercise, []
        names = list(_recordings()[exercise].signatures)
        for name in names:  # the list grows by the names that each function uses
            value = self._namespace.get(name)
            value = getattr(value, "__wrapped__", value)
            if isinstance(value, FunctionType) and value.__globals__ is self._namespace:
                self.cells.add(value.__code__.co_filename)
                names += sorted(set(_names_used(value.__code__)) - set(names))
            elif isinstance(value, ModuleType):
                refuse_shortcut(value.__name__)
            elif value is not None:
                refuse_shortcut(_home(value))
            elif name in _recordings().owners:
                self.imported.append(_recordings().owners[name])
        return self._namespace

    def module_of(self, code: CodeType) -> str | None:
        if code.co_filename not in self.cells:
            return None
        return _recordings().owners.get(code.co_name, self._exercise)


def _home(value: object) -> str:
    """The module that a value came from. A ufunc does not say, so it is looked for in SciPy."""
    special = vars(sys.modules.get("scipy.special", sys))
    in_scipy = type(value).__name__ == "ufunc" and special.get(value.__name__) is value  # type: ignore[attr-defined]
    return "scipy" if in_scipy else str(getattr(value, "__module__", ""))


def _names_used(code: CodeType) -> Iterator[str]:
    for instruction in dis.get_instructions(code):
        if instruction.opname == "LOAD_GLOBAL":
            yield instruction.argval
        elif instruction.opname == "IMPORT_NAME":
            refuse_shortcut(instruction.argval)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_used(constant)


def _name(exercise: str | Callable[..., Any]) -> str:
    word = exercise if isinstance(exercise, str) else getattr(exercise, "__name__", str(exercise))
    return _recordings().named(word).name


@cache
def _course() -> manifest.Course:
    return manifest.nearest()


@cache
def _recordings() -> Recordings:
    return Recordings(_course().exercises)


@cache
def _progress(name: str) -> Progress:
    return Progress(_recordings()[name], None)
