"""Judging a learner's answers: the replay, then the search, skipping what is already known."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from nnkata import files
from nnkata.answers import sources
from nnkata.course.manifest import Course
from nnkata.course.recording import Recordings
from nnkata.judge import verdict
from nnkata.judge.verdict import Verdict
from nnkata.learn.progress import Progress

if TYPE_CHECKING:
    from nnkata.answers.local import LocalAnswers
    from nnkata.answers.outcome import Answers
    from nnkata.judge.search import Fresh
    from nnkata.judge.trial import Trial

NO_TENSORFLOW = "TensorFlow is not installed, so the search on fresh inputs was left out"


class Workspace:
    """The answers in one folder, as they were when it was read.

    NumPy and the judge are imported only once an answer has to run, and TensorFlow only once it
    has passed the replay.
    """

    def __init__(self, course: Course, folder: Path, recordings: Recordings | None = None) -> None:
        self.course = course
        self.folder = folder
        self.recordings = Recordings(course.exercises) if recordings is None else recordings
        self.sources = sources.read(folder)
        self.can_search = find_spec("tensorflow") is not None
        self._progress: dict[str, Progress] = {}

    @cached_property
    def local(self) -> LocalAnswers:
        from nnkata.answers.loader import SourceLoader
        from nnkata.answers.local import LocalAnswers

        return LocalAnswers(SourceLoader(self.sources, files.shown(self.folder)))

    def progress(self, name: str) -> Progress:
        if name not in self._progress:
            self._progress[name] = Progress(self.recordings[name], self.course.root / ".kata")
        return self._progress[name]

    def is_untouched(self, name: str) -> bool:
        return name in self.sources and self.recordings[name].is_stub(self.sources[name].data)

    def is_done(self, name: str) -> bool:
        """Whether it is known to pass, with the search if there can be one."""
        return self.progress(name).has_passed(self.sources, searched=self.can_search)

    def status(self, name: str, answers: Answers | None = None) -> Verdict:
        """The quickest verdict to be had: a remembered one, or else the replay's."""
        if not self.is_untouched(name) and self.is_done(name):
            return verdict.passed(name, "passed")
        return self.replay(name, answers)

    def replay(self, name: str, answers: Answers | None = None) -> Verdict:
        if self.is_untouched(name):
            summary = self.recordings[name].about.summary
            return verdict.untouched(name, self.sources[name].path, summary)
        from nnkata.judge.judging import replay

        result = replay(
            self._trial(name, answers), self.recordings, self.progress(name).counterexamples
        )
        if result.passed and not self.can_search:
            self.progress(name).remember_pass(self.sources, searched=False)
        return result

    def search(
        self, name: str, answers: Answers | None = None, fresh: Fresh | None = None
    ) -> Verdict:
        from nnkata.judge.judging import confirm

        progress = self.progress(name)
        result = confirm(self._trial(name, answers), self.recordings, progress.keep, fresh)
        if result.passed:
            progress.remember_pass(self.sources, searched=True)
        return result

    def check(self, name: str, announce: Callable[[Verdict], None]) -> Verdict:
        """The whole verdict. A replay that passes is announced before the wait for the search."""
        result = self.replay(name)
        if not result.passed or self.is_done(name):
            return result
        announce(result)
        return self.search(name)

    def _trial(self, name: str, answers: Answers | None) -> Trial:
        from nnkata.judge.trial import Trial

        return Trial(self.recordings[name], answers or self.local)
