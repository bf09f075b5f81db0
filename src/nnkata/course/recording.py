"""Recordings: an exercise's cases with TensorFlow's results, and all else that a verdict needs.

A recording is gzipped lines of JSON: what the exercise is, its cases, mistakes, and their pairs.
The first line is read alone, which is quick. Nothing is judged before the checksum is seen.
"""

from __future__ import annotations

import gzip
import io
import json
import zlib
from contextlib import suppress
from dataclasses import asdict, dataclass, field, fields
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from nnkata import files
from nnkata.course import stub
from nnkata.course.manifest import Course, Exercise, bare_name
from nnkata.errors import KataError, suggestion

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

    from nnkata.calls import Signature
    from nnkata.course.cases import RecordedCheck

FORMAT = 2  # 1 had no drivers, hidden checks, shared files, seals or names of mistakes
DAMAGE = (OSError, EOFError, zlib.error, ValueError, LookupError, TypeError, AttributeError)

Pairs = dict[str, list[list[Any]]]  # by check: two mistakes' numbers, and the summary of both
Stored = TypeVar("Stored", bound="DataclassInstance")


@dataclass(frozen=True)
class About:
    """A field that is added here needs a default, for the recordings that lack it."""

    checks_digest: str
    solution_digest: str  # of the solution, its prerequisites' solutions and its mistakes
    summary: str
    stub: str
    hints: list[str]
    prerequisites: list[str]
    functions: dict[str, Any]  # the fields of each one's Signature
    ordinary_tests: list[str]
    to_write: list[str] = field(default_factory=list)  # the learner's functions and classes
    drivers: dict[str, Any] = field(default_factory=dict)  # the fields of each Driver
    shared: list[str] = field(default_factory=list)  # the files in tests/ that the checks import
    reads: dict[str, list[str]] = field(
        default_factory=dict
    )  # the arguments that the solution does
    # By function: the lines that the solution runs on the largest case, and its tool in NumPy.
    pace: dict[str, tuple[int, str]] = field(default_factory=dict)
    hidden: int = 0  # how many checks are
    sealed: bool = False  # handed out without its check file


class Driver(NamedTuple):
    code: str
    uses: list[str]  # the learner's functions and classes


@dataclass(frozen=True)
class RecordedMistake:
    say: str
    check: str  # the first that catches it
    fingerprint: list[Any]
    name: str = ""


class Recording:
    def __init__(self, exercise: Exercise, data: bytes) -> None:
        self.exercise = exercise
        self.data = data
        try:
            with gzip.open(io.BytesIO(data)) as file:
                about = json.loads(file.readline())
            if about["format"] > FORMAT:
                self.verify()
            files.refuse_newer(about["format"], FORMAT, exercise.recording_file)
            self.about = _restored(About, about)
        except DAMAGE:
            raise Damaged(exercise) from None

    @cached_property
    def signatures(self) -> dict[str, Signature]:
        from nnkata.calls import Signature

        return {name: Signature(*fields) for name, fields in self.about.functions.items()}

    @cached_property
    def to_write(self) -> list[str]:
        """The learner's functions and classes."""
        if self.about.to_write or "# given" not in self.about.stub:
            return self.about.to_write or list(self.about.functions)
        self.verify()
        return stub.read(self.about.stub).to_write

    @cached_property
    def drivers(self) -> dict[str, Driver]:
        return {name: Driver(*fields) for name, fields in self.about.drivers.items()}

    def uses(self, function: str) -> list[str]:
        """Which of the learner's functions and classes lie behind one that the cases call."""
        if function in self.drivers:
            return self.drivers[function].uses
        return [function] if function in self.to_write else self.to_write

    @cached_property
    def all_checks(self) -> list[RecordedCheck]:
        from nnkata.course.cases import decode

        return decode(self._lines[1])

    @cached_property
    def checks(self) -> list[RecordedCheck]:
        return [each for each in self.all_checks if not each.is_hidden]

    @cached_property
    def hidden_checks(self) -> list[RecordedCheck]:
        """For `kata build` to prove the exercise by. Grading draws its own cases."""
        return [each for each in self.all_checks if each.is_hidden]

    @property
    def is_current(self) -> bool:
        about = self.about
        return about.sealed or about.checks_digest == checks_digest(self.exercise, about.shared)

    @cached_property
    def mistakes(self) -> list[RecordedMistake]:
        return [_restored(RecordedMistake, each) for each in json.loads(self._lines[2])]

    @cached_property
    def pairs(self) -> Pairs:
        pairs: Pairs = json.loads(self._lines[3] or b"{}")
        return pairs

    def is_stub(self, text: bytes) -> bool:
        return files.digest(text) == files.digest(self.about.stub.encode())

    def verify(self) -> Recording:
        """Raise if any bit of it has changed since it was written."""
        self._lines  # noqa: B018
        return self

    @cached_property
    def _lines(self) -> list[bytes]:
        try:
            return gzip.decompress(self.data).split(b"\n")
        except DAMAGE:
            raise Damaged(self.exercise) from None


class Damaged(KataError):
    def __init__(self, exercise: Exercise) -> None:
        super().__init__(f"{files.shown(exercise.recording_file)} is damaged. {_cure(exercise)}")


class Recordings(dict[str, Recording]):
    """A course's recordings by name, each read at first use."""

    def __init__(self, exercises: dict[str, Exercise]) -> None:
        self.exercises = exercises
        self._current: set[str] = set()

    def __missing__(self, name: str) -> Recording:
        self[name] = read(self.exercises[name])
        return self[name]

    def current(self, name: str) -> Recording:
        """A recording, provided that its check file is still the one that it was made from."""
        recording, exercise = self[name], self.exercises[name]
        if name not in self._current and not recording.is_current:
            changed = " or ".join(
                [files.shown(exercise.check_file), *recording.verify().about.shared]
            )
            raise KataError(f"{changed} has changed since it was recorded. {_cure(exercise)}")
        self._current.add(name)
        return recording

    @cached_property
    def readable(self) -> dict[str, Recording]:
        """One exercise's trouble is told in its own verdict, and stops no other."""
        found = {}
        for name in self.exercises:
            with suppress(KataError):
                if self[name].to_write:
                    found[name] = self[name]
        return found

    def select(self, course: Course, words: list[str]) -> list[Exercise]:
        """As `Course.select`, where a function may name its exercise too."""
        chapters = set(map(bare_name, course.chapters))
        return course.select(w if bare_name(w) in chapters else self.named(w).name for w in words)

    def named(self, word: str) -> Exercise:
        """The exercise that a user means by its name, its file, or one of its functions."""
        name = bare_name(word)
        if name in self.exercises:
            return self.exercises[name]
        owners = {
            bare_name(function): recording.exercise
            for recording in self.readable.values()
            for function in recording.to_write
        }
        if name not in owners:
            advice = suggestion(name, [*self.exercises, *owners])
            raise KataError(f"There is no exercise called {word!r}.{advice}")
        return owners[name]


def make(
    exercise: Exercise,
    about: About,
    checks: list[RecordedCheck],
    mistakes: list[RecordedMistake],
    pairs: Pairs,
) -> Recording:
    from nnkata.course.cases import encode

    first = json.dumps({"format": FORMAT, **asdict(about)}).encode() + b"\n"
    last = json.dumps([asdict(mistake) for mistake in mistakes]).encode() + b"\n"
    return Recording(
        exercise,
        gzip.compress(
            first + encode(checks) + last + json.dumps(pairs, separators=(",", ":")).encode(),
            mtime=0,
        ),
    )


def read(exercise: Exercise) -> Recording:
    """Read a recording, whether or not it is up to date."""
    if not exercise.recording_file.is_file():
        raise KataError(f"{exercise.name} has no recording. {_cure(exercise)}")
    return Recording(exercise, exercise.recording_file.read_bytes())


def checks_digest(exercise: Exercise, shared: list[str]) -> str:
    """Blind to the space at the ends of lines and of a file, which editors trim as they save."""
    paths = [exercise.check_file, *(exercise.check_file.with_name(name) for name in shared)]
    texts = [files.read_text(path).rstrip() if path.exists() else "" for path in paths]
    return files.digest(
        *("".join(f"{x.rstrip()}\n" for x in t.split("\n")).encode() for t in texts)
    )


def _cure(exercise: Exercise) -> str:
    if exercise.solution_file.exists():
        return f"`kata build {exercise.name}` records it afresh."
    return "Copy that file from the handout again."


def _restored(kind: type[Stored], stored: dict[str, Any]) -> Stored:
    return kind(**{each.name: stored[each.name] for each in fields(kind) if each.name in stored})
