"""Marking on every core, with a marker in each process."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from nnkata.errors import KataError
from nnkata.grade.assignment import Assignment
from nnkata.grade.basis import Basis
from nnkata.grade.marking import Marker
from nnkata.grade.marks import Mark, Record
from nnkata.judge.verdict import troubled
from nnkata.process import pool
from nnkata.process.sandbox.sandbox import Policy, Sandbox

_NO_CODE = "These marks are from an earlier release, which kept no code. Grade the hand-in again."

_marker: Marker  # in each process of the pool


class Markers:
    def __init__(self, assignment: Assignment, helpers: pool.Pool) -> None:
        self._assignment, self._helpers = assignment, helpers

    def mark(self, records: Iterable[Record], basis: Basis) -> Iterator[Record]:
        if obstacle := next(self._helpers.map(_rehearse, [None], lambda _: "")):
            raise KataError(f"Nothing was graded. {obstacle}")
        yield from self._helpers.map(_mark, ((each, basis) for each in records), self._lost)

    def _lost(self, task: tuple[Record, Basis]) -> Record:
        trouble = "The process that was marking it was killed, twice."
        marks = {name: Mark.of(troubled(name, trouble)) for name in self._assignment.names}
        return replace(task[0], marks=marks)


@contextmanager
def started(assignment: Assignment, hidden: Path, policy: Policy, most: int) -> Iterator[Markers]:
    with tempfile.TemporaryDirectory(prefix="nnkata-", ignore_cleanup_errors=True) as temporary:
        staging = Path(temporary).resolve()
        policy = replace(policy, secrets=[*policy.secrets, staging])
        size = min(pool.cores(), most)
        with pool.pool(size, _start, assignment, hidden, policy, staging) as helpers:
            yield Markers(assignment, helpers)


def _start(assignment: Assignment, hidden: Path, policy: Policy, staging: Path) -> None:
    global _marker
    _marker = Marker(assignment, hidden, Sandbox(policy, staging))
    with suppress(KataError):  # it is tried again, and reported, before any marking
        _marker.sandbox.prepare()


def _rehearse(_: None) -> str:
    try:
        _marker.sandbox.prepare()
    except KataError as error:
        return str(error)
    return ""


def _mark(task: tuple[Record, Basis]) -> Record:
    record, basis = task
    if record.hand_in is None:
        names = _marker.assignment.names
        marks = {
            name: record.marks.get(name) or Mark.of(troubled(name, _NO_CODE)) for name in names
        }
        return replace(
            record, marks=marks, notices=list(dict.fromkeys([*record.notices, _NO_CODE]))
        )
    *_, marked = _marker.marking(record, basis.of_answer)
    return marked
