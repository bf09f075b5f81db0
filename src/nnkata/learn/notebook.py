"""Notebooks: `show` an exercise, define its functions in a cell, and `verify` them."""

import math
import random
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np

from nnkata.course import manifest
from nnkata.course.recording import Recordings
from nnkata.judge.verdict import Verdict
from nnkata.learn import kernel
from nnkata.learn.progress import Progress
from nnkata.learn.workspace import NO_TENSORFLOW, Workspace
from nnkata.render import report
from nnkata.run.runner import LocalRunner

if TYPE_CHECKING:
    from nnkata.process.drawer import Drawer

_progress: dict[str, Progress] = {}  # for as long as the kernel lives


@dataclass(frozen=True, repr=False)
class Result(Verdict):
    """A verdict that has been printed already, and is true only for a pass."""

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"<{self.exercise}: {report.headline(self)}>"

    def _ipython_display_(self) -> None:
        pass


def show(name: str | None = None) -> None:
    """Print an exercise's stub, to copy into a cell; or, with no name, list the exercises."""
    if name is None:
        for chapter, exercises in _course().chapters.items():
            print(f"{chapter}: {', '.join(each.name for each in exercises)}")
        return
    about = _recordings()[_name(name)].verify().about
    stub = about.stub
    for earlier in about.prerequisites:
        note = rf"# Uses your \1, from the exercise {earlier}: define that in a cell first."
        stub = re.sub(rf"(?m)^from {earlier} import (.+)$", note, stub)
    print(stub)


def verify(exercise: str | Callable[..., Any]) -> Result:
    """Check an exercise, given its name or one of its functions, and print the verdict."""
    name, caller, runner = _name(exercise), sys._getframe(1), LocalRunner()
    namespace = getattr(exercise, "__globals__", None) or caller.f_globals
    work, runner.live = kernel.read(name, namespace, caller, _recordings())
    workspace = Workspace(_course(), _recordings(), work, runner, _progress)
    workspace.select([name])
    with _same_random_numbers():
        verdict = workspace.replay(name)
        if verdict.passed and workspace.can_search(name):
            print(report.searching(verdict), flush=True)
            verdict = workspace.replay(name, _drawer().draw(_course().exercises[name].check_file))
        elif verdict.passed and not workspace.has_tensorflow:
            print(f"{NO_TENSORFLOW}.")
        verdict = _show(verdict, workspace)
    return Result(**vars(verdict))


def _show(verdict: Verdict, workspace: Workspace) -> Verdict:
    """The verdict comes at once, and its place when it is found. A notebook has room for all."""

    def paragraphs(each: Verdict, last: bool) -> str:
        parts = report.parts(each, 'nnkata.hint("{}")', math.inf)
        return "".join(f"{text}\n\n" for role, text in parts if (role in report.LAST) == last)

    print(paragraphs(verdict, last=False), end="", flush=True)
    verdict = workspace.judge.located(verdict)
    print(paragraphs(verdict, last=True), end="")
    return verdict


def hint(exercise: str | Callable[..., Any]) -> None:
    """Print the next hint."""
    name = _name(exercise)
    recording = _recordings()[name].verify()
    hints = recording.about.hints
    number = _progress.setdefault(name, Progress(recording, None)).take_hint(len(hints))
    told = hints and f"{name}, hint {number} of {len(hints)}: {hints[number - 1]}"
    print(told or f"{name} has no hints.")


@contextmanager
def _same_random_numbers() -> Iterator[None]:
    """A seeded notebook must give the same results with `verify` as without."""
    pythons, numpys = random.getstate(), np.random.get_state(legacy=False)
    try:
        yield
    finally:
        random.setstate(pythons)
        np.random.set_state(numpys)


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
def _drawer() -> "Drawer":
    from nnkata.process.drawer import Drawer

    return Drawer()
