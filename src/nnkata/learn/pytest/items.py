"""An exercise as a pytest test, and its check file as a pytest module."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import tee
from pathlib import Path
from typing import Any

import pytest

from nnkata.course.manifest import Exercise
from nnkata.errors import KataError
from nnkata.judge.verdict import Verdict
from nnkata.learn.workspace import Workspace
from nnkata.render import report

_ANNOUNCED = pytest.StashKey[bool]()  # only the first search waits for TensorFlow to load


class NotPassed(Exception):
    pass


class _Headline(str):
    @property
    def message(self) -> str:
        return str(self)


class Report:
    """A failure as pytest shows it: whole in one place, and by its headline in the summary.

    Its place is sought only once the rest is on the screen.
    """

    def __init__(self, verdict: Verdict, locate: Callable[[Verdict], Verdict] | None) -> None:
        self._unread = report.unfolding(verdict, locate)
        self.reprcrash = _Headline(report.headline(verdict))

    def __str__(self) -> str:
        return "\n\n".join(self._paragraphs())

    def toterminal(self, writer: Any) -> None:
        with suppress(KeyboardInterrupt):  # this late, pytest would answer it with a traceback
            for number, paragraph in enumerate(self._paragraphs()):
                writer.line("\n" * bool(number) + paragraph)
                writer.flush()

    def _paragraphs(self) -> Iterator[str]:
        self._unread, paragraphs = tee(self._unread)
        # Given one character that its console lacks, pytest would escape the line breaks too.
        encoding = getattr(sys.__stdout__, "encoding", "utf-8")
        return (
            each.encode(encoding, "backslashreplace").decode(encoding) for _, each in paragraphs
        )


class ExerciseItem(pytest.Item):
    def __init__(self, *, workspace: Workspace, **others: Any) -> None:
        super().__init__(**others)
        self.workspace = workspace
        self.verdict: Verdict | None = None

    def runtest(self) -> None:
        workspace = self.workspace
        is_one_of_many = len(workspace.judge.selection) > 1 and sys.gettrace() is None
        if is_one_of_many and workspace.has_passed(self.name):
            verdict = self.verdict = Verdict(self.name, "remembered")
        elif self.config.option.quick:
            verdict = self.verdict = workspace.replay(self.name)
        else:
            verdict = self.verdict = workspace.check(self.name, self._announce)
        if verdict.passed:
            return
        failure = NotPassed(f"{self.name}: {report.headline(verdict)}")
        if self.config.getoption("usepdb", False) and verdict.status == "failed":
            _debug(failure, workspace, verdict)
        raise failure

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, NotPassed) and self.verdict:
            is_debugged = self.config.getoption("usepdb", False)
            return Report(self.verdict, None if is_debugged else self.workspace.judge.located)
        if isinstance(excinfo.value, KataError):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name

    def _announce(self, replayed: Verdict) -> None:
        terminal = self.config.pluginmanager.get_plugin("terminalreporter")
        capture = self.config.pluginmanager.get_plugin("capturemanager")
        if terminal and capture and not self.config.stash.get(_ANNOUNCED, False):
            self.config.stash[_ANNOUNCED] = True
            with capture.global_and_fixture_disabled():
                terminal.write_line(report.searching(replayed))
                terminal.flush()


def _debug(failure: NotPassed, workspace: Workspace, verdict: Verdict) -> None:
    """For --pdb: stop where the answer crashed, or else in a frame that holds its functions."""
    import numpy as np

    from nnkata.run.runner import LocalRunner

    judge, name = workspace.judge, verdict.exercise
    assert isinstance(judge.runner, LocalRunner)
    if error := judge.runner.errors.get(verdict.place):
        raise failure.with_traceback(error.__traceback__)
    judge.results(name, judge.lent_for(name))
    scope = {"np": np, **judge.runner.namespace, "failure": failure}
    exec(compile("raise failure", f"<your {name}: its functions are defined here>", "exec"), scope)


class CheckFile(pytest.Module):
    """A check file is imported only if it holds ordinary tests too."""

    workspace: Workspace
    exercise: Exercise

    def collect(self) -> Iterator[pytest.Item | pytest.Collector]:
        yield ExerciseItem.from_parent(self, name=self.exercise.name, workspace=self.workspace)
        if self._has_ordinary_tests():
            yield from super().collect()

    def setup(self) -> None:
        """Nothing to set up: pytest's own would import the file."""

    def _has_ordinary_tests(self) -> bool:
        try:
            return bool(self.workspace.recordings.current(self.exercise.name).about.ordinary_tests)
        except KataError:  # the exercise's own test reports it
            return False
