"""How pytest collects, orders and sums up the exercises of a course."""

from __future__ import annotations

import os
from collections.abc import Generator
from pathlib import Path
from types import ModuleType
from typing import Any

import pytest

from nnkata import files
from nnkata.course.manifest import Course
from nnkata.learn.pytest.items import CheckFile, ExerciseItem
from nnkata.learn.workspace import NO_TENSORFLOW, Workspace
from nnkata.render import report as reports

TO_DO = "to do"


class CoursePlugin:
    def __init__(self, config: pytest.Config, course: Course, folder: Path | None) -> None:
        self.workspace = Workspace.read(course, folder)
        self._by_file = {each.check_file: each for each in course.exercises.values()}
        config.args = self._meant(config, course)
        if config.option.verbose == 0:
            config.option.verbose = -1  # a line for each file would bury the report

    def _meant(self, config: pytest.Config, course: Course) -> list[str]:
        """From a folder with no tests, run the course; for an answer's file, run its checks."""
        here = config.invocation_params.dir

        def relative(path: Path) -> str:
            """pytest refuses an argument with brackets, which the folders above may have."""
            return os.path.relpath(path, here) if path.drive == here.drive else str(path)

        if config.args_source != config.ArgsSource.ARGS:
            has_tests = here != course.root and any(here.glob("test_*.py"))
            return [relative(here if has_tests else course.root / "tests")]
        checks = {course.root / "exercises": course.root / "tests"}
        checks |= {each.answer_file: path for path, each in self._by_file.items()}
        paths = [(here / arg).resolve() for arg in config.args]
        both = zip(config.args, paths, strict=True)
        return [relative(checks[path]) if path in checks else arg for arg, path in both]

    @pytest.hookimpl(tryfirst=True)
    def pytest_pycollect_makemodule(self, module_path: Path, parent: pytest.Collector) -> Any:
        exercise = self._by_file.get(module_path) or self._by_file.get(module_path.resolve())
        if exercise is None:
            return None
        file = CheckFile.from_parent(parent, path=module_path)
        file.workspace, file.exercise = self.workspace, exercise
        return file

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        order = {path: index for index, path in enumerate(self._by_file)}
        items.sort(key=lambda item: order.get(item.path, len(order)))

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        paths = {item.path.resolve() for item in session.items}
        self.workspace.select([each.name for path, each in self._by_file.items() if path in paths])

    @pytest.fixture
    def answer(self, request: pytest.FixtureRequest) -> ModuleType:
        """For an ordinary test in a check file: the module that is being checked."""
        from nnkata.run import modules, statements

        name = self._by_file[request.path].name
        lent = self.workspace.judge.lent_for(name)
        return modules.load(self.workspace.work, {name: [statements.ANY_NAME]}, lent)[name]

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if report.when == "call" and isinstance(item, ExerciseItem) and item.verdict:
            report.kata = [item.name, item.verdict.status, reports.notes(item.verdict)]  # type: ignore[attr-defined]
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
        passes = [report.kata for report in stats.get("passed", []) if hasattr(report, "kata")]
        for note in [note for _, _, notes in passes for note in notes]:
            write(note)
        if passes:
            if not self.workspace.has_tensorflow:
                write(f"{NO_TENSORFLOW}.")
            elif config.option.quick:
                write("With --quick, the search on fresh inputs was left out.")
        if TO_DO in stats and "failed" not in stats:
            first = stats[TO_DO][0]
            write(f"\n{first.longrepr}\n")
            check_file = files.shown(self.workspace.course.exercises[first.kata[0]].check_file)
            write(f"Start there. Then check it with `pytest {check_file}`, or just `kata`.")
