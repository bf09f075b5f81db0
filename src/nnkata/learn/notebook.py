"""Notebooks: `show` an exercise, define its functions in a cell, and `verify` them."""

import math
import random
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from nnkata import files
from nnkata.course import labs, manifest
from nnkata.course.recording import Recordings
from nnkata.errors import KataError
from nnkata.judge.verdict import Verdict
from nnkata.learn import kernel, listing
from nnkata.learn import lab as running
from nnkata.learn.progress import Progress
from nnkata.learn.workspace import NO_TENSORFLOW, Workspace
from nnkata.prose import listed
from nnkata.render import report
from nnkata.run import modules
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
    name = _name(exercise)
    workspace = _workspace(name, getattr(exercise, "__globals__", None))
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

    def locate(unlocated: Verdict) -> Verdict:
        nonlocal verdict
        verdict = workspace.judge.located(unlocated)
        return verdict

    for _, text in report.unfolding(verdict, locate, 'nnkata.hint("{}")', math.inf):
        print(f"{text}\n", flush=True)
    return verdict


def hint(exercise: str | Callable[..., Any]) -> None:
    """Print the next hint."""
    name = _name(exercise)
    recording = _recordings()[name].verify()
    hints = recording.about.hints
    number = _progress.setdefault(name, Progress(recording, None)).take_hint(len(hints))
    told = hints and f"{name}, hint {number} of {len(hints)}: {hints[number - 1]}"
    print(told or f"{name} has no hints.")


def solution(exercise: str | Callable[..., Any]) -> None:
    """Print the model answer."""
    print(files.read_text(_course().solutions_folder() / f"{_name(exercise)}.py"))


def progress(*words: str) -> None:
    """List these chapters or exercises, or else all, as done, failing or to do."""
    names = [each.name for each in _recordings().select(_course(), list(words))]
    workspace = _workspace()
    workspace.select(names)
    with _same_random_numbers():
        listing.table(workspace, {name: workspace.status(name) for name in names})


def lab(name: str, *options: object) -> None:
    """Run a lab, as in `lab("line", "--steps", 50)`, and show its plots.

    Model answers stand in for what is unfinished in the chapters before the lab's own.
    """
    chosen, workspace, before = labs.named(_course(), name), _workspace(), _plots()
    earlier = [n for n, each in _course().exercises.items() if each.chapter != chosen.chapter]
    workspace.select([each for each in _course().exercises if each not in earlier])
    with _same_random_numbers(), suppress(SystemExit):  # which is how a command line ends
        running.run(workspace, chosen, list(map(str, options)), earlier)
    for path, _ in sorted(_plots() - before, key=lambda each: each[1]):
        if display := sys.modules.get("IPython.display"):
            display.display(display.Image(path.read_bytes(), alt=path.stem))


def import_earlier(*names: str) -> None:
    """Let cells import these exercises: your own, from their chapters' notebooks, if they pass."""
    workspace, wanted = _workspace(), [_name(each) for each in names]
    with _same_random_numbers():
        unfinished = workspace.unfinished(wanted)
        lent = running.solutions(_course(), unfinished)
        if missing := [each for each in unfinished if each not in lent]:
            notebooks = {manifest.notebook_name(_course().exercises[n].chapter) for n in missing}
            raise KataError(
                f"This notebook builds on {', '.join(missing)}. Get those to pass in "
                f"{listed(sorted(notebooks))}, and save that beside this one."
            )
        loaded = modules.load(workspace.work, dict.fromkeys(wanted, ()), lent)
    for name, module in loaded.items():
        vars(module).pop("__file__", None)  # or it would be taken for a helper on the disk
        sys.modules[name] = module


def _workspace(exercise: str | None = None, namespace: dict[str, Any] | None = None) -> Workspace:
    """The work of whoever called the function that calls this one."""
    caller, runner = sys._getframe(2), LocalRunner()
    work, runner.live = kernel.read(exercise, namespace or caller.f_globals, caller, _recordings())
    return Workspace(_course(), _recordings(), work, runner, _progress)


def _plots() -> set[tuple[Path, int]]:
    return {(path, path.stat().st_mtime_ns) for path in Path("plots").glob("*.png")}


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
