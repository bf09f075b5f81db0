"""`kata grade`: find the submissions, draw the hidden cases, and mark on every core."""

import os
import tempfile
from collections import deque
from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

from rich.console import Console
from rich.progress import track

from nnkata import background, files
from nnkata.course.manifest import Course
from nnkata.course.recording import Recordings
from nnkata.errors import KataError
from nnkata.grade import github, gradebook, hidden, roster, sandbox
from nnkata.grade.marking import Assignment, Marker, Marks
from nnkata.grade.submission import Submission
from nnkata.grade.summary import Summary
from nnkata.judge.feedback import printable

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
    out, names = out.resolve(), [exercise.name for exercise in course.select(only)]
    recordings = Recordings(course.exercises)
    public = [recordings[name] for name in names]
    seed = hidden.choose_seed(out) if seed is None else seed
    with tempfile.TemporaryDirectory(prefix="nnkata-", ignore_cleanup_errors=True) as temporary:
        staging = Path(temporary).resolve()
        policy = sandbox.Policy(not unconfined, [course.root, path.resolve(), out, staging])
        assignment = Assignment(course, names, out / "hidden" / str(seed), policy, staging)
        found = roster.read(path, course.exercises, staging, out)
        submissions = found.submissions
        if for_github and len(submissions) > 1:
            raise KataError("--github reports on one learner's checkout, but this is a class.")
        with background.pool(min(_cores(), len(submissions)), _start, assignment) as pool:
            for recording in _with_progress(public, "Hidden cases", len(public)):
                hidden.ensure(assignment.hidden_folder, recording, seed)
            pending = deque(pool.submit(_mark, each) for each in submissions)
            results = _with_progress(
                (pending.popleft().result() for _ in submissions), "Grading", len(submissions)
            )
            with gradebook.writing(out, assignment, found, seed) as book:
                for handed_in, marks in zip(submissions, results, strict=True):
                    book.add(handed_in, marks)
    _tell(book.summary, out)
    if book.replaced:
        print(f"They replace the earlier results, which are kept in {files.shown(book.replaced)}")
    sound = not any(counts["error"] for counts in book.summary.statuses.values())
    return (github.report(assignment, marks) if for_github else True) and sound


def _start(assignment: Assignment) -> None:
    global _marker
    _marker = Marker(assignment)


def _mark(handed_in: Submission) -> Marks:
    return _marker.mark(handed_in)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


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
        print(f"\nUnmatched, ambiguous or late ({len(summary.notices)}, all in summary.md):")
    for notice in summary.notices[:_NOTICES_SHOWN]:
        print(f"- {' '.join(printable(notice).split())}".replace("##[", "## ["))
    print(f"\nThe grades, the feedback and the class summary are in {files.shown(out)}")
