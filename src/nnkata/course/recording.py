"""Recordings: an exercise's cases with TensorFlow's results, and all else that a verdict needs.

A recording is three lines of gzipped JSON: what the exercise is, its cases, and its mistakes.
Each line is read only when it is needed.
"""

from __future__ import annotations

import gzip
import io
import json
import zlib
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from nnkata import files
from nnkata.course.manifest import Exercise, bare_name
from nnkata.errors import KataError, suggestion

if TYPE_CHECKING:
    from nnkata.calls import Signature
    from nnkata.course.cases import RecordedCheck

FORMAT = 1


@dataclass(frozen=True)
class About:
    checks_digest: str
    solution_digest: str  # of the solution, its prerequisites' solutions and its mistakes
    summary: str
    stub: str
    hints: list[str]
    prerequisites: list[str]
    functions: dict[str, Any]  # the fields of each one's Signature
    ordinary_tests: list[str]
    heeded: dict[str, dict[str, list[int]]]  # by check and argument, the results that it moves


@dataclass(frozen=True)
class RecordedMistake:
    say: str
    check: str  # the first that catches it
    fingerprint: list[Any]


class Recording:
    def __init__(self, exercise: Exercise, data: bytes) -> None:
        self.exercise = exercise
        self.data = data
        about = json.loads(read_line(data, 0, exercise.recording_file))
        refuse_other_format(about.pop("format"), exercise.recording_file)
        self.about = About(**about)

    @cached_property
    def signatures(self) -> dict[str, Signature]:
        from nnkata.calls import Signature

        return {name: Signature(*fields) for name, fields in self.about.functions.items()}

    @cached_property
    def checks(self) -> list[RecordedCheck]:
        from nnkata.course.cases import decode

        return decode(read_line(self.data, 1, self.exercise.recording_file))

    @cached_property
    def mistakes(self) -> list[RecordedMistake]:
        line = read_line(self.data, 2, self.exercise.recording_file)
        return [RecordedMistake(**mistake) for mistake in json.loads(line)]

    def is_stub(self, text: bytes) -> bool:
        return files.digest(text) == files.digest(self.about.stub.encode())


class Recordings(dict[str, Recording]):
    """A course's recordings by name, each loaded at first use."""

    def __init__(self, exercises: dict[str, Exercise]) -> None:
        self.exercises = exercises

    def __missing__(self, name: str) -> Recording:
        self[name] = load(self.exercises[name])
        return self[name]

    @cached_property
    def owners(self) -> dict[str, str]:
        """The exercise that each function belongs to."""
        return {each: name for name in self.exercises for each in self[name].about.functions}

    def named(self, word: str) -> Exercise:
        """The exercise that a user means by its name, its file, or one of its functions."""
        name = bare_name(word)
        if name not in self.exercises and name not in self.owners:
            advice = suggestion(name, [*self.exercises, *self.owners])
            raise KataError(f"There is no exercise called {word!r}.{advice}")
        return self.exercises[name if name in self.exercises else self.owners[name]]


def make(
    exercise: Exercise, about: About, checks: list[RecordedCheck], mistakes: list[RecordedMistake]
) -> Recording:
    from nnkata.course.cases import encode

    first = json.dumps({"format": FORMAT, **asdict(about)}).encode() + b"\n"
    last = json.dumps([asdict(mistake) for mistake in mistakes]).encode() + b"\n"
    return Recording(exercise, gzip.compress(first + encode(checks) + last, mtime=0))


def read(exercise: Exercise) -> Recording:
    """Read a recording, whether or not it is up to date."""
    if not exercise.recording_file.is_file():
        raise KataError(f"{exercise.name} has no recording yet. Run `kata build {exercise.name}`.")
    return Recording(exercise, exercise.recording_file.read_bytes())


def load(exercise: Exercise) -> Recording:
    recording = read(exercise)
    if recording.about.checks_digest != checks_digest(exercise):
        rebuild = f"rebuild with `kata build {exercise.name}`"
        cure = rebuild if exercise.solution_file.exists() else "copy it from the handout again"
        raise KataError(
            f"{files.shown(exercise.check_file)} has changed since it was recorded. "
            f"Undo the change, or {cure}."
        )
    return recording


def checks_digest(exercise: Exercise) -> str:
    """Blind to the space at the ends of lines and of the file, which editors trim as they save."""
    lines = files.read_text(exercise.check_file).rstrip().split("\n")
    return files.digest("".join(f"{line.rstrip()}\n" for line in lines).encode())


def read_line(data: bytes, index: int, path: Path) -> bytes:
    """One line of a gzipped file, unpacking no further than that."""
    try:
        with gzip.open(io.BytesIO(data)) as file:
            return [next(file) for _ in range(index + 1)][-1]
    except (OSError, EOFError, StopIteration, zlib.error):
        raise KataError(f"{files.shown(path)} is damaged. Restore it, or delete it.") from None


def refuse_other_format(found: object, path: Path) -> None:
    if found != FORMAT:
        raise KataError(f"{files.shown(path)} has format {found}, which needs a newer nnkata.")
