"""A learner's work and progress, put to the judge, skipping what is already known."""

from __future__ import annotations

import sys
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from nnkata.course.manifest import Course
from nnkata.course.recording import Recordings
from nnkata.errors import KataError
from nnkata.judge.judge import Judge
from nnkata.judge.verdict import Verdict, troubled
from nnkata.learn.progress import Progress
from nnkata.run import local
from nnkata.run.collect import Work, collect
from nnkata.run.outcome import Runner
from nnkata.run.sources import Source

if TYPE_CHECKING:
    from nnkata.course.fresh import Fresh

NO_TENSORFLOW = "TensorFlow is not installed, so the search on fresh inputs was left out"


class Workspace:
    """The work as it was when it was read. TensorFlow loads only once a replay has passed."""

    def __init__(
        self,
        course: Course,
        recordings: Recordings,
        work: Work,
        runner: Runner | None = None,
        progress: dict[str, Progress] | None = None,
    ) -> None:
        """Progress is kept in the course, unless a dictionary is given for it."""
        self.course = course
        self.recordings = recordings
        self.work = work
        self.judge = Judge(recordings, work, course.exercises, runner, self.has_passed)
        self.has_tensorflow = find_spec("tensorflow") is not None
        self._root = course.root if progress is None else None
        self._progress = {} if progress is None else progress

    @classmethod
    def read(cls, course: Course, folder: Path | None = None) -> Workspace:
        """The course's own answers, or those in another folder."""
        recordings = Recordings(course.exercises)
        found = local.of_folder(folder) if folder else local.of_course(course.root)
        return cls(course, recordings, collect(found, recordings.readable))

    def select(self, names: Collection[str]) -> None:
        """Judge only these, so that prerequisites among the others may be lent."""
        self.judge.selection = names

    def can_search(self, name: str) -> bool:
        recording = self.recordings.readable.get(name)
        return self.has_tensorflow and recording is not None and not recording.about.sealed

    def progress(self, name: str) -> Progress:
        if name not in self._progress:
            self._progress[name] = Progress(self.recordings[name], self._root)
        return self._progress[name]

    def status(self, name: str) -> Verdict:
        """The quickest verdict to be had: a remembered one, or else the replay's."""
        return Verdict(name, "remembered") if self.has_passed(name) else self.replay(name)

    def has_passed(self, name: str) -> bool:
        """As far as is remembered, on the present checks, and with nothing lent."""
        with suppress(KataError):
            if self.work.has_begun(name) and self.recordings.current(name):
                return self.is_done(Verdict(name, "remembered"))
        return False

    def unfinished(
        self, needed: list[str], known: Mapping[str, Verdict] | None = None
    ) -> list[str]:
        """With the prerequisites of those that do not pass, so that the list is the whole way."""

        def fails(name: str) -> bool:
            return not ((known or {}).get(name) or self.status(name)).passed

        names = set(filter(fails, needed))
        for name in names & self.recordings.readable.keys():
            names.update(filter(fails, self.recordings[name].about.prerequisites))
        return [name for name in self.course.exercises if name in names]

    def skip(self, name: str) -> None:
        self.progress(name).skip(self._written(name))

    def is_skipped(self, name: str) -> bool:
        is_optional = self.course.exercises[name].optional and name in self.recordings.readable
        return is_optional and self.progress(name).is_skipped(self._written(name))

    def replay(self, name: str, fresh: Fresh | None = None) -> Verdict:
        """With fresh cases, the search follows."""
        try:
            kept = self.progress(name).counterexamples if self.work.has_begun(name) else []
            verdict = self.judge.verdict(name, kept, fresh)
        except KataError as error:
            return troubled(name, str(error))
        if verdict.counterexample:
            self.progress(name).keep(verdict.counterexample)
        if verdict.passed and (fresh or not self.can_search(name)):
            self.progress(name).remember_pass(self._code(verdict), searched=fresh is not None)
        return verdict

    def search(self, name: str) -> Verdict:
        from nnkata.course import fresh
        from nnkata.process import arguments

        path, seed = self.course.exercises[name].check_file, fresh.new_seed()
        if "tensorflow" in sys.modules:
            return self.replay(name, fresh.draw(path, seed))
        [checks] = arguments.answered([path], seed, fresh.CASES, hidden=False)
        return self.replay(name, fresh.Fresh(checks, partial(fresh.shrink, path, seed)))

    def is_done(self, verdict: Verdict) -> bool:
        """Whether a pass is known to be final: with the search, if there can be one."""
        return self.progress(verdict.exercise).has_passed(
            self._code(verdict), self.can_search(verdict.exercise)
        )

    def check(self, name: str, announce: Callable[[Verdict], None]) -> Verdict:
        """The whole verdict. A replay that passes is announced before the wait for the search."""
        verdict = self.replay(name)
        if not verdict.passed or self.is_done(verdict):
            return verdict
        announce(verdict)
        return self.search(name)

    def _written(self, name: str) -> str:
        return self.work.answers[name].text if self.work.has_begun(name) else ""

    def _code(self, verdict: Verdict) -> list[Source]:
        """A pass on loan is remembered apart, so that it never counts as the learner's own."""
        lent = [Source(f"lent {name}.py") for name in verdict.lent]
        return self.work.files_of(verdict.exercise) + lent
