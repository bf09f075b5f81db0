"""Watch mode's other process, which holds TensorFlow so that no replay ever waits for it."""

from contextlib import suppress
from multiprocessing.sharedctypes import Synchronized
from typing import TYPE_CHECKING

from nnkata.answers.remote import Cancelled, RemoteAnswers
from nnkata.course import reference
from nnkata.course.manifest import Course
from nnkata.course.recording import Recordings
from nnkata.judge.verdict import Verdict
from nnkata.learn.workspace import Workspace

if TYPE_CHECKING:
    from nnkata.judge.search import Fresh


class _Searcher:
    def __init__(self, course: Course, saves: "Synchronized[int]") -> None:
        self.course = course
        self.recordings = Recordings(course.exercises)
        self.saves = saves
        self.save = 0  # the one that the running task is about
        self.answers = RemoteAnswers(cancelled=self.is_overtaken)
        self.ready: dict[str, Fresh] = {}

    def is_overtaken(self) -> bool:
        return self.saves.value != self.save

    def give_way(self) -> None:
        if self.is_overtaken():
            raise Cancelled

    def fresh(self, name: str) -> "Fresh":
        from nnkata.judge import search

        self.give_way()
        if name not in self.ready:
            self.ready[name] = search.prepare(self.course.exercises[name], between=self.give_way)
        return self.ready[name]


_searcher: _Searcher


def start(course: Course, saves: "Synchronized[int]") -> None:
    global _searcher
    _searcher = _Searcher(course, saves)


def prepare(names: list[str], save: int) -> None:
    """Draw the cases of searches to come while the learner is still writing, until they save."""
    _searcher.save = save
    _searcher.answers.start()
    reference.tensorflow()
    with suppress(Cancelled):
        for name in names:
            _searcher.fresh(name)


def search(name: str, save: int) -> Verdict | None:
    """None if there has been another save since."""
    _searcher.save = save
    workspace = Workspace(_searcher.course, _searcher.course.answers_folder(), _searcher.recordings)
    _searcher.answers.use(workspace.sources)
    try:
        verdict = workspace.search(name, _searcher.answers, _searcher.fresh(name))
    except Cancelled:
        return None
    if not verdict.passed:  # otherwise no case was shown, and they are still fresh to the learner
        del _searcher.ready[name]
    return verdict
