"""How pytest collects, runs and reports the exercises of a course."""

from __future__ import annotations

import sys
from collections.abc import Generator, Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

import pytest

from nnkata import files
from nnkata.course.manifest import Course, Exercise
from nnkata.errors import KataError
from nnkata.judge import feedback
from nnkata.judge.verdict import Verdict
from nnkata.learn.session import NO_TENSORFLOW, Session

TO_DO = "to do"


class NotPassed(Exception):
    pass


class _Headline(str):
    @property
    def message(self) -> str:
        return str(self)


class Report:
    """A failure as pytest shows it: whole in one place, and by its headline in the summary."""

    def __init__(self, verdict: Verdict) -> None:
        # Given one character that its console lacks, pytest would escape the line breaks too.
        encoding = getattr(sys.__stdout__, "encoding", "utf-8")
        self._text = feedback.report(verdict).encode(encoding, "backslashreplace").decode(encoding)
        self.reprcrash = _Headline(verdict.headline)

    def __str__(self) -> str:
        return self._text

    def toterminal(self, writer: Any) -> None:
        writer.line(self._text)


class ExerciseItem(pytest.Item):
    def __init__(self, *, plugin: CoursePlugin, **others: Any) -> None:
        super().__init__(**others)
        self.plugin = plugin
        self.verdict: Verdict | None = None

    def runtest(self) -> None:
        session = self.plugin.session
        if self.config.option.quick:
            verdict = self.verdict = session.replay(self.name)
        else:
            verdict = self.verdict = session.check(self.name, self._announce)
        if verdict.passed:
            return
        failure = NotPassed(f"{self.name}: {verdict.headline}")
        if self.config.getoption("usepdb", False) and verdict.status != "todo":
            for fault, error in reversed(session.local.errors.items()):
                if (fault.path, fault.line) == (verdict.path, verdict.line):
                    raise failure.with_traceback(error.__traceback__)  # stop in the learner's frame
            _inspect(failure, session, self.name)
        raise failure

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, NotPassed) and self.verdict:
            return Report(self.verdict)
        if isinstance(excinfo.value, KataError):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name

    def _announce(self, replayed: Verdict) -> None:
        terminal = self.config.pluginmanager.get_plugin("terminalreporter")
        capture = self.config.pluginmanager.get_plugin("capturemanager")
        if terminal and capture and not self.plugin.announced:
            self.plugin.announced = True  # only the first search waits for TensorFlow to load
            with capture.global_and_fixture_disabled():
                terminal.write_line(f"{self.name}: {replayed.headline}. Searching fresh inputs...")
                terminal.flush()


def _inspect(failure: NotPassed, session: Session, name: str) -> None:
    """For --pdb: a frame that holds the learner's functions, to try them from."""
    import numpy as np

    scope = {"np": np, "failure": failure}
    if not session.local.load(name, {}).fault:
        scope |= session.local.loader.load(name)
    exec(compile("raise failure", f"<your {name}: its functions are defined here>", "exec"), scope)


class CheckFile(pytest.Module):
    """A check file is imported only if it holds ordinary tests too."""

    plugin: CoursePlugin
    exercise: Exercise

    def collect(self) -> Iterator[pytest.Item | pytest.Collector]:
        yield ExerciseItem.from_parent(self, name=self.exercise.name, plugin=self.plugin)
        if self._has_ordinary_tests():
            yield from super().collect()

    def setup(self) -> None:
        """Nothing to set up: pytest's own would import the file."""

    def _has_ordinary_tests(self) -> bool:
        try:
            return bool(self.plugin.session.recordings[self.exercise.name].about.ordinary_tests)
        except KataError:  # the exercise's own test reports it
            return False


class CoursePlugin:
    def __init__(self, config: pytest.Config, course: Course, folder: Path) -> None:
        self.session = Session(course, folder)
        self.announced = False
        self._by_file = {each.check_file: each for each in course.exercises.values()}
        config.args = self._meant(config, course)
        if config.option.verbose == 0:
            config.option.verbose = -1  # a line for each file would bury the report

    def _meant(self, config: pytest.Config, course: Course) -> list[str]:
        """From a folder with no tests, run the course; for an answer's file, run its checks."""
        here = config.invocation_params.dir
        if config.args_source != config.ArgsSource.ARGS:
            has_tests = here != course.root and any(here.glob("test_*.py"))
            return config.args if has_tests else [str(course.root / "tests")]
        stand_ins = {course.root / "exercises": course.root / "tests"}
        stand_ins |= {each.answer_file: path for path, each in self._by_file.items()}
        return [str(stand_ins.get((here / arg).resolve(), arg)) for arg in config.args]

    @pytest.hookimpl(tryfirst=True)
    def pytest_pycollect_makemodule(self, module_path: Path, parent: pytest.Collector) -> Any:
        exercise = self._by_file.get(module_path) or self._by_file.get(module_path.resolve())
        if exercise is None:
            return None
        file = CheckFile.from_parent(parent, path=module_path)
        file.plugin, file.exercise = self, exercise
        return file

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        order = {path: index for index, path in enumerate(self._by_file)}
        items.sort(key=lambda item: order.get(item.path, len(order)))

    @pytest.fixture
    def answer(self, request: pytest.FixtureRequest) -> ModuleType:
        """For an ordinary test in a check file: the module that is being checked."""
        module = ModuleType("answer")
        vars(module).update(self.session.local.loader.load(self._by_file[request.path].name))
        return module

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if report.when == "call" and isinstance(item, ExerciseItem) and item.verdict:
            report.kata = [item.name, item.verdict.status]  # type: ignore[attr-defined]
        return report

    def pytest_report_teststatus(self, report: pytest.TestReport) -> Any:
        """A stub fails, for the exit code and for JUnit, but is listed apart and briefly."""
        if getattr(report, "kata", ["", ""])[1] == "todo":
            return TO_DO, "-", ("TO DO", {"yellow": True})
        return None

    def pytest_terminal_summary(
        self, terminalreporter: pytest.TerminalReporter, config: pytest.Config
    ) -> None:
        stats, write = terminalreporter.stats, terminalreporter.write_line
        if any(hasattr(report, "kata") for report in stats.get("passed", [])):
            if not self.session.can_search:
                write(f"{NO_TENSORFLOW}.")
            elif config.option.quick:
                write("With --quick, the search on fresh inputs was left out.")
        if TO_DO in stats and "failed" not in stats:
            first = stats[TO_DO][0]
            write(f"\n{first.longrepr}\n")
            check_file = files.shown(self.session.course.exercises[first.kata[0]].check_file)
            write(f"Start there. Then check it with `pytest {check_file}`, or just `kata`.")
