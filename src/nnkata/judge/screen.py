"""Screening: all of an exercise's cases in one exchange with a worker, to settle a pass quickly.

It is never more lenient than the checks one by one, which have the last word on all that it does
not pass. A class's right answers share a few layouts. Once one is known, their floats are compared
as a single vector.
"""

from itertools import accumulate
from typing import NamedTuple

import numpy as np

from nnkata.course.cases import RecordedCheck
from nnkata.course.recording import Recording
from nnkata.judge import compare
from nnkata.judge.results import Results
from nnkata.plain import Plain
from nnkata.process import columns
from nnkata.process.remote import RemoteRunner
from nnkata.run import batch

_MOST_LAYOUTS = 16  # so that memory stays flat


class _Target(NamedTuple):
    expected: np.ndarray
    tolerance: np.ndarray


class Screen:
    def __init__(self, recording: Recording, hidden: list[RecordedCheck]) -> None:
        self.hidden = hidden
        self._checks = [*recording.checks, *hidden]
        self._cases = [case for check in self._checks for case in check.cases]
        self.batch = batch.pack([case.call for case in self._cases], recording.signatures)
        self._forms = range(max(check.form_count for check in self._checks))
        self._targets: dict[tuple[bytes, int, int], _Target] = {}  # by layout, floats and form

    def passes(self, results: Results) -> bool:
        """`results` has the answer loaded."""
        runner, name = results.runner, results.task.exercise
        assert isinstance(runner, RemoteRunner)
        if results.loading.fault or (reply := runner.screen(name, self.batch)) is None:
            return False
        layout, floats = reply
        targets = {form: self._targets.get((layout, len(floats), form)) for form in self._forms}
        if any(t and (np.abs(floats - t.expected) <= t.tolerance).all() for t in targets.values()):
            return True
        for form in [form for form, target in targets.items() if target is None]:
            if self._are_right(results, layout, floats, form):
                self._remember(layout, len(floats), form)
                return True
        return False

    def _are_right(self, results: Results, layout: bytes, floats: np.ndarray, form: int) -> bool:
        try:
            values = columns.join(layout, floats)
        except Exception:
            return False
        ends = accumulate(len(check.cases) for check in self._checks)
        return len(values) == len(self._cases) and all(
            results.are_right(values[end - len(check.cases) : end], check, form)
            for check, end in zip(self._checks, ends, strict=True)
        )

    def _remember(self, layout: bytes, count: int, form: int) -> None:
        """Work out which expected number belongs with each of the floats of a right layout."""
        if len(self._targets) >= _MOST_LAYOUTS:
            return
        places = np.arange(count) + 0.5  # which no integer in the layout can pass for
        expected: Plain = [case.expected(form) for case in self._cases]
        pairs = compare.pairs(columns.join(layout, places), expected)
        pairs = [each for each in pairs if each.got.dtype.kind == "f"]
        order = np.argsort(numbered := _joined([got for got, _ in pairs]))
        if np.array_equal(numbered[order], places):
            rights = [right for _, right in pairs]
            numbers = _joined(rights)[order]
            sizes = np.array([each.size for each in rights], int)
            is_float = np.repeat([each.dtype.kind == "f" for each in rights], sizes)
            tolerance = compare.tolerance(numbers) * is_float[order]
            self._targets[layout, count, form] = _Target(numbers, tolerance)


def _joined(arrays: list[np.ndarray]) -> np.ndarray:
    return np.concatenate([[], *arrays], axis=None)
