"""Watch mode's other process, which holds TensorFlow so that no replay ever waits for it."""

from multiprocessing.sharedctypes import Synchronized
from typing import TYPE_CHECKING

from nnkata.answers.remote import Cancelled, RemoteAnswers
from nnkata.course.manifest import Course
from nnkata.course.recording import Recordings
from nnkata.judge.verdict import Verdict
from nnkata.learn.session import Session

if TYPE_CHECKING:
    from nnkata.judge.search import Fresh


class _Searcher:
    def __init__(self, course: Course, saves: "Synchronized[int]") -> None:
        self.course = course
        self.recordings = Recordings(course.exercises)
        self.save = 0  # the one that the running search is about
        self.answers = RemoteAnswers(cancelled=lambda: saves.value != self.save)
        self.ready: dict[str, Fresh] = {}


_searcher: _Searcher


def start(course: Course, saves: "Synchronized[int]") -> None:
    global _searcher
    _searcher = _Searcher(course, saves)


def prepare(name: str) -> None:
    """Draw a search's cases while the learner is still writing."""
    from nnkata.judge import search

    _searcher.answers.start()
    if name not in _searcher.ready:
        _searcher.ready[name] = search.prepare(_searcher.course.exercises[name])


def search(name: str, save: int) -> Verdict | None:
    """None if there has been another save since."""
    prepare(name)
    session = Session(_searcher.course, _searcher.course.answers_folder(), _searcher.recordings)
    _searcher.save = save
    _searcher.answers.use(session.sources)
    try:
        verdict = session.search(name, _searcher.answers, _searcher.ready[name])
    except Cancelled:
        return None
    if not verdict.passed:  # otherwise no case was shown, and they are still fresh to the learner
        del _searcher.ready[name]
    return verdict
