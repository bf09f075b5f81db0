"""`kata build`: derive stubs, record TensorFlow, and prove each exercise."""

import inspect
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from nnkata import files
from nnkata.author import draft as drafts
from nnkata.author import drivers, fingerprints, proof, stubs
from nnkata.author.draft import Draft
from nnkata.course import drawing, lessons, recording, tensorflow
from nnkata.course.cases import RecordedCheck
from nnkata.course.manifest import Course, Exercise
from nnkata.course.recording import About, Recording, Recordings
from nnkata.errors import KataError

CASES = 24  # a check
_SEED = 0


@dataclass
class Report:
    exercise: str
    summary: str = ""
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        head = f"{'FAILED' if self.problems else 'ok':<7}{self.exercise}"
        details = [*self.problems, *(f"note: {note}" for note in self.notes)]
        lines = [f"{head}: {self.summary}" if self.summary else head]
        return "\n".join(lines + [textwrap.indent(detail, " " * 7) for detail in details])


def build(course: Course, names: list[str], check: bool, mutate: bool) -> Iterator[Report]:
    """With `check`, change nothing. Without it or names, do only what is out of date."""
    solutions = drafts.read_solutions(course)
    unlisted = _unlisted(course)
    for name in [name for name in unlisted if name in names or not names]:
        yield Report(name, problems=[unlisted[name]])
    if names and set(names) <= unlisted.keys():
        return
    for exercise in course.select(name for name in names if name not in unlisted):
        report = Report(exercise.name)
        try:
            old = _old_recording(exercise)
            current = old is not None and not drafts.staleness(old, solutions)
            if current and not (check or mutate or names) and exercise.answer_file.exists():
                continue
            tensorflow.load()
            draft = drafts.read(course, exercise, solutions)
            _build(course, draft, old, report, check, mutate)
        except KataError as error:
            if not tensorflow.installed():
                raise
            report.problems.append(str(error))
        yield report


def _unlisted(course: Course) -> dict[str, str]:
    paths = [*(course.root / "tests").glob("test_*.py"), *(course.root / "solutions").glob("*.py")]
    return {
        name: f"{files.shown(path)}: {name} is missing from [tool.nnkata.chapters] in "
        "pyproject.toml. Add it to a chapter."
        for path in sorted(paths)
        if (name := path.stem.removeprefix("test_")) not in course.exercises
        and (path.parent.name == "solutions" or b"check(" in path.read_bytes())
    }


def _old_recording(exercise: Exercise) -> Recording | None:
    with suppress(recording.Damaged):
        return recording.read(exercise).verify() if exercise.recording_file.exists() else None
    return None


def _build(
    course: Course, draft: Draft, old: Recording | None, report: Report, check: bool, mutate: bool
) -> None:
    exercise = draft.exercise
    recordings = Recordings(course.exercises)
    if check:
        new = recordings[exercise.name] = _confirmed(draft, old)
        proof.prove_solution(draft, recordings)
    else:
        new = recordings[exercise.name] = _recorded(draft, old, recordings)
    report.problems += proof.flaws(draft, recordings)
    report.notes += [
        f"{files.shown(draft.file.path)}: {name} is an ordinary pytest test. "
        "It runs locally, but earns no points."
        for name in draft.ordinary_tests
    ]
    cases = sum(len(each.cases) for each in new.all_checks)
    count = len(draft.catalogue.mistakes)
    report.summary = (
        f"{len(draft.file.checks)} checks, {cases} cases, {count} mistake{'s' * (count != 1)}"
    )
    if mutate or not check:
        count, survivors = proof.survivors(draft, recordings)
        report.summary += f", {count} mutants"
        (report.problems if mutate else report.notes).extend(survivors)
    if not check and not report.problems:
        _write(draft, old, new, report)


def _recorded(draft: Draft, old: Recording | None, recordings: Recordings) -> Recording:
    """Cases are drawn again only when the check file has changed, since draws vary by version."""
    exercise = draft.exercise
    checks_digest = recording.checks_digest(exercise, draft.file.shared)
    if old and old.about.checks_digest == checks_digest and not _disagreement(draft, old):
        checks = old.all_checks
    else:
        checks = drawing.draw(draft.file, _SEED, CASES)
    about = About(
        checks_digest=checks_digest,
        solution_digest=drafts.solution_digest(exercise, draft.solutions),
        summary=draft.summary,
        stub=draft.stub,
        hints=draft.hints,
        prerequisites=draft.prerequisites,
        functions={name: _signature(draft, name, checks) for name in draft.references},
        ordinary_tests=draft.ordinary_tests,
        to_write=draft.to_write,
        drivers={name: list(each) for name, each in draft.drivers.items()},
        reads=fingerprints.arguments_read(draft),
        shared=draft.file.shared,
        hidden=sum(each.is_hidden for each in checks),
    )
    recordings[exercise.name] = recording.make(exercise, about, checks, [], {})
    about = replace(about, pace=fingerprints.pace(draft, proof.prove_solution(draft, recordings)))
    return recording.make(exercise, about, checks, *fingerprints.of_mistakes(draft, recordings))


def _signature(draft: Draft, function: str, checks: list[RecordedCheck]) -> list[Any]:
    parameters = inspect.signature(draft.references[function]).parameters.values()
    check = next(each for each in checks if each.cases[0].call.function == function)
    with drawing.naming(draft.file, check.name):
        result = drawing.ask(draft.references[function], check.cases[0].call.arguments)[0]
    required = [each for each in parameters if each.default is each.empty]
    drivers.refuse_other_results(draft.drivers.get(function), function, result, draft.file.path)
    unnamed = [f"result {n + 1}" for n in range(len(result))] if isinstance(result, tuple) else []
    return [
        [each.name for each in required if each.kind is not each.KEYWORD_ONLY],
        {each.name: each.default for each in parameters if each.default is not each.empty},
        list(result) if isinstance(result, dict) else unnamed,
        [each.name for each in required if each.kind is each.KEYWORD_ONLY],
    ]


def _confirmed(draft: Draft, old: Recording | None) -> Recording:
    exercise = draft.exercise
    if old is None:
        problem: str | None = "it has no sound recording"
    elif old.about.stub != draft.stub:
        problem = "its stub no longer follows from its solution"
    elif not exercise.answer_file.exists():
        problem = f"{files.shown(exercise.answer_file)} is missing"
    else:
        problem = drafts.staleness(old, draft.solutions) or _disagreement(draft, old)
    if old is None or problem:
        raise KataError(f"it is out of date: {problem}. Run `kata build {exercise.name}`.")
    return old


def _disagreement(draft: Draft, old: Recording) -> str | None:
    """Put the stored inputs to TensorFlow again."""
    for check in old.all_checks:
        with drawing.naming(draft.file, check.name):
            for (function, arguments), forms, _ in check.cases:
                if not proof.faithful(forms, drawing.forms(draft.references[function], arguments)):
                    return f'its recording of "{check.name}" disagrees with live TensorFlow'
    return None


def _write(draft: Draft, old: Recording | None, new: Recording, report: Report) -> None:
    path = draft.exercise.answer_file
    text = path.read_bytes() if path.exists() else None
    if text is None or (old and old.is_stub(text) and not new.is_stub(text)):
        files.write(path, draft.stub.encode())
    elif not new.is_stub(text) and stubs.is_only_a_stub(text):
        backup = files.back_up(path, draft.exercise.root / "backups")
        report.notes.append(f"{files.shown(path)} held another stub, now {files.shown(backup)}.")
        files.write(path, draft.stub.encode())
    elif not new.is_stub(text):
        if old:
            lessons.before_replacing(draft.exercise.root, draft.exercise.name, old.about.stub)
        report.notes.append(f"{files.shown(path)} holds somebody's answer, and is left alone.")
    files.write(draft.exercise.recording_file, new.data)
