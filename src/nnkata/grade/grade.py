"""`kata grade`: add what is handed in to a results folder, and bring all its marks up to date."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from rich.console import Console
from rich.progress import track

from nnkata import files
from nnkata.course import manifest
from nnkata.course.recording import Recordings
from nnkata.errors import KataError
from nnkata.grade import adjustments, hidden, markers
from nnkata.grade.assignment import Assignment
from nnkata.grade.basis import Basis
from nnkata.grade.enrolment import Enrolment
from nnkata.grade.intake import roster
from nnkata.grade.records import Index, Records
from nnkata.grade.reports import ci, results
from nnkata.grade.reports.moodle import Worksheet
from nnkata.grade.reports.summary import Summary
from nnkata.grade.rows import Row
from nnkata.process import children
from nnkata.process.sandbox import sandbox
from nnkata.render.report import printable

_NOTICES_SHOWN = 20
T = TypeVar("T")


@dataclass(frozen=True)
class Request:
    """The command's arguments. What is left out is as the results folder remembers it."""

    path: Path | None
    out: Path
    only: list[str]
    seed: int | None
    title: str | None
    out_of: float | None
    worksheet: Path | None
    learner: str | None
    remove: list[str]
    unconfined: bool
    github: bool
    gitlab: bool


def grade(request: Request) -> bool:
    """Return False if the grader failed anywhere, or a learner's CI is below the pass mark."""
    if not request.unconfined:
        sandbox.require_confinement()
    children.collect_garbage_seldom()
    out = request.out.resolve()
    store = Records(out)
    index = store.index
    before = {name: each.shown for name, each in index.learners.items() if each.record}
    assignment = _assignment(request, index)
    _say(f"Grading {assignment.title}, by {assignment.course}")
    found = _roster(request, assignment)
    enrolment = Enrolment(store, found, request.remove)
    if not enrolment.names:
        raise KataError(f"{files.shown(out)} would have no learner. Say what to grade.")
    adjusted = adjustments.read(out, assignment, enrolment.names)
    sheet = _worksheet(request, index)

    with children.ended_with_us():
        _mark(request, assignment, enrolment, store)
        index.notices = found.notices if request.path and found.is_class else index.notices
        summary = Summary(assignment.title, index.notices + enrolment.notices, before)

        def row(name: str) -> Row:
            return Row(assignment, store.load(index.learners[name]), adjusted.get(name, {}))

        earlier = results.write(out, assignment, map(row, enrolment.names), summary, sheet)
        for name, shown in summary.shown.items():
            index.learners[name].shown = shown
        store.commit()
    adjustments.offer(out)
    _tell(summary, assignment, out, earlier, bool(before))
    sound = all(None not in shown.values() for shown in summary.shown.values())
    if request.github or request.gitlab:
        own = row(enrolment.arrived[0])
        ci.to_github(own) if request.github else ci.to_gitlab(own, out / "junit.xml")
        print(ci.headline(own))
        return sound and ci.passes(own)
    return sound


def _assignment(request: Request, index: Index) -> Assignment:
    """The folder's own, with whatever the request changes. The index is brought up to date."""
    remembered = Path(index.course)
    if index.course and not manifest.root_of(Path.cwd()) and manifest.root_of(remembered):
        course = manifest.load(remembered)
    else:
        course = manifest.for_grading(request.only or index.names, request.path)
    names = [exercise.name for exercise in course.select(request.only or index.names)]
    if index.names and not set(names) & set(index.names):
        raise KataError(
            f"{files.shown(request.out.resolve())} holds another assignment, on "
            f"{', '.join(index.names)}. Give this one a folder of its own."
        )
    seeds = [request.seed, index.seed, hidden.choose_seed(request.out / "hidden")]
    index.course, index.names = str(course.root), names
    index.title = request.title or index.title or _title(course.title, request.only)
    index.out_of = request.out_of or index.out_of
    index.seed = next(seed for seed in seeds if seed is not None)
    return Assignment(course, names, index.seed, index.title, index.out_of)


def _title(course: str, only: list[str]) -> str:
    """Short enough to head a gradebook's column."""
    named = ", ".join(only) if len(only) <= 4 else f"{', '.join(only[:3])} and {len(only) - 3} more"
    return f"{course}: {named}" if only else course


def _roster(request: Request, assignment: Assignment) -> roster.Roster:
    recordings = Recordings(assignment.course.exercises)
    found = roster.Roster()
    if request.path:
        found = roster.read(request.path, recordings, request.out.resolve())
    if (request.github or request.gitlab or request.learner) and len(found.submissions) != 1:
        raise KataError("--learner, --github and --gitlab are for one learner's work, not a class.")
    if request.learner:
        return roster.Roster([replace(found.submissions[0], name=request.learner)], is_class=False)
    return found


def _worksheet(request: Request, index: Index) -> Worksheet | None:
    if request.worksheet:
        index.worksheet = files.read_text(request.worksheet, newline="")
    where = files.shown(request.worksheet.resolve()) if request.worksheet else "The worksheet"
    return Worksheet(index.worksheet, where) if request.worksheet or index.worksheet else None


def _mark(request: Request, assignment: Assignment, enrolment: Enrolment, store: Records) -> None:
    course, out = assignment.course, request.out.resolve()
    recordings, folder = Recordings(course.exercises), out / "hidden" / str(assignment.seed)
    public = [recordings.current(name).verify() for name in assignment.names]
    secrets = [course.root, out, *([request.path.resolve()] if request.path else [])]
    policy, size = sandbox.Policy(not request.unconfined, secrets), len(enrolment.names)
    with markers.started(assignment, folder, policy, size) as helpers:
        if sealed := [each.exercise.name for each in public if each.about.sealed]:
            _say(f"This is a handout, so {', '.join(sealed)} can meet only the public cases.")
        missing = [each for each in public if not hidden.is_drawn(folder, each)]
        drawing = hidden.draw(folder, missing, assignment.seed)
        list(_with_progress(drawing, "Hidden cases", len(missing)))
        basis, judged = Basis(assignment, folder, policy.confined), 0
        marked = helpers.mark(enrolment.to_mark(basis.of_assignment), basis)
        for record in _with_progress(marked, "Grading", size):
            learner = store.index.learners[record.name]
            is_final = all(mark.basis for mark in record.marks.values())
            learner.record, learner.basis = store.store(record), basis.of_assignment * is_final
            judged += record.judged_now
    _say(f"Answers judged: {judged}. Marks that stand as they were: {size * len(public) - judged}.")


def _with_progress(items: Iterable[T], label: str, total: int) -> Iterator[T]:
    console = Console(stderr=True)
    if console.is_terminal and total:
        yield from track(items, label, total, console=console, transient=True)
        return
    for done, item in enumerate(items, start=1):  # in a log, a line for each tenth
        yield item
        if done * 10 // total > (done - 1) * 10 // total and (total >= 50 or done == total):
            console.print(f"{label}: {done} of {total}", highlight=False)


def _tell(
    summary: Summary, assignment: Assignment, out: Path, earlier: Path | None, is_regrade: bool
) -> None:
    print()
    for name, counts in summary.statuses.items():
        print(f"{name:<24}{counts['passed']:>5} of {len(summary.shown)} pass")
    if is_regrade:
        changes = list(summary.changes())
        print("\nMarks that changed:" if changes else "\nNo mark changed.")
        for change in changes:
            _say(f"- {change}")
    if summary.notices:
        print(f"\nFor your eye ({len(summary.notices)}, all in summary.md):")
    for notice in summary.notices[:_NOTICES_SHOWN]:
        _say(f"- {notice}")
    print(f"\nThe grades, the feedback and the class summary are in {files.shown(out)}")
    if earlier:
        print(f"What they replace is kept in {files.shown(earlier)}")
    if (out / "canvas.csv").exists() and assignment.out_of is None:
        print(
            f"canvas.csv is out of {assignment.max_score:g}. If your Canvas assignment is not, "
            "grade again with --out-of: Canvas scales nothing."
        )


def _say(text: str) -> None:
    """On one line, which no CI can take for a command."""
    print(" ".join(printable(text).split()).replace("##[", "## ["), flush=True)
