"""`kata grade`: find the submissions, draw the hidden cases, and mark on every core."""

import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

from rich.console import Console
from rich.progress import track

from nnkata import files
from nnkata.course.manifest import Course
from nnkata.course.recording import Recordings
from nnkata.errors import KataError
from nnkata.grade import hidden
from nnkata.grade.intake import roster, submission
from nnkata.grade.intake.submission import HandIn
from nnkata.grade.marking import Assignment, Marker, Marks
from nnkata.grade.reports import github, gradebook
from nnkata.grade.reports.summary import Summary
from nnkata.judge.verdict import troubled
from nnkata.process import children, pool
from nnkata.process.sandbox import sandbox
from nnkata.render.report import printable

_NOTICES_SHOWN = 20
T = TypeVar("T")

_marker: Marker  # in each process of the pool


def grade(
    course: Course,
    path: Path,
    out: Path,
    only: list[str],
    seed: int | None,
    unconfined: bool,
    for_github: bool,
) -> bool:
    """Return False if the grader failed anywhere, or a learner's CI is below the pass mark."""
    if not unconfined:
        sandbox.require_confinement()
    print(printable(f"Grading by {course}"), flush=True)
    out, names = out.resolve(), [exercise.name for exercise in course.select(only)]
    recordings = Recordings(course.exercises)
    public = [recordings.current(name).verify() for name in names]
    earlier = gradebook.read(out)
    seed = earlier.get("seed", hidden.choose_seed(out / "hidden")) if seed is None else seed
    found = roster.read(path, recordings, out)
    submissions = found.submissions
    if for_github and len(submissions) > 1:
        raise KataError("--github reports on one learner's checkout, but this is a class.")
    with (
        children.ended_with_us(),
        tempfile.TemporaryDirectory(prefix="nnkata-", ignore_cleanup_errors=True) as temporary,
    ):
        staging = Path(temporary).resolve()
        policy = sandbox.Policy(not unconfined, [course.root, path.resolve(), out, staging])
        assignment = Assignment(course, names, out / "hidden" / str(seed), policy, staging)
        with pool.pool(min(pool.cores(), len(submissions)), _start, assignment) as helpers:
            for recording in _with_progress(public, "Hidden cases", len(public)):
                hidden.ensure(assignment.hidden_folder, recording, seed)
            if obstacle := next(helpers.map(_rehearse, [None], lambda _: "")):
                raise KataError(f"Nothing was graded. {obstacle}")
            results = helpers.map(_mark, map(submission.read, submissions), lambda _: _lost(names))
            with gradebook.writing(out, assignment, found, seed) as book:
                shown = _with_progress(results, "Grading", len(submissions))
                for handed_in, marks in zip(submissions, shown, strict=True):
                    book.add(handed_in, marks)
                    print(*marks.tracebacks[:1], end="", file=sys.stderr)
    _tell(book.summary, out)
    if book.replaced:
        print(f"They replace the earlier results, which are kept in {files.shown(book.replaced)}")
    sound = not any(counts["error"] for counts in book.summary.statuses.values())
    return (github.report(assignment, marks) if for_github else True) and sound


def _start(assignment: Assignment) -> None:
    global _marker
    _marker = Marker(assignment)


def _rehearse(_: None) -> str:
    try:
        _marker.sandbox.prepare()
    except KataError as error:
        return str(error)
    return ""


def _mark(hand_in: HandIn) -> Marks:
    return _marker.mark(hand_in)


def _lost(names: list[str]) -> Marks:
    marks = Marks()
    for name in names:
        marks.add(troubled(name, "The process that was marking it was killed, twice."))
    return marks


def _with_progress(items: Iterable[T], label: str, total: int) -> Iterable[T]:
    console = Console(stderr=True)
    if console.is_terminal:
        yield from track(items, label, total, console=console)
        return
    for done, item in enumerate(items, start=1):  # in a log, a line for each tenth
        yield item
        if done * 10 // total > (done - 1) * 10 // total and (total >= 50 or done == total):
            console.print(f"{label}: {done} of {total}", highlight=False)


def _tell(summary: Summary, out: Path) -> None:
    for name, counts in summary.statuses.items():
        print(f"{name:<24}{counts['passed']:>5} of {summary.learners} pass")
    if summary.notices:
        print(f"\nFor your eye ({len(summary.notices)}, all in summary.md):")
    for notice in summary.notices[:_NOTICES_SHOWN]:
        print(f"- {' '.join(printable(notice).split())}".replace("##[", "## ["))
    print(f"\nThe grades, the feedback and the class summary are in {files.shown(out)}")
