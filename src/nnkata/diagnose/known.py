"""Recognising a known mistake by how it goes wrong on every case of a check.

For each case and result, a fingerprint holds None where the result is right, and otherwise its
layout and one number that sums up its errors. That is small, and gives away no code.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np

from nnkata.course.recording import RecordedMistake
from nnkata.judge import compare
from nnkata.judge.results import CheckResult
from nnkata.plain import Plain, leaves
from nnkata.run.outcome import Outcome

Mark = list[Any] | None
Fingerprint = list[list[Mark]]  # by result, then by case

_SLACK = 0.002  # errors within a few parts in ten thousand are the same error
_SYMPTOM = "symptom "


def fingerprint(result: CheckResult, result_count: int) -> Fingerprint:
    by_case = [
        _marks(outcome, case.expected(result.form), result_count)
        for outcome, case in zip(result.outcomes, result.check.cases, strict=False)
    ]
    return [[marks[index] for marks in by_case] for index in range(max(result_count, 1))]


def symptoms_only(fingerprint: Fingerprint) -> set[str]:
    """The errors or NaNs that make up a whole fingerprint. Unrelated mistakes share those."""
    layouts = {mark[0] for marks in fingerprint for mark in marks if mark}
    if all(layout.startswith(_SYMPTOM) for layout in layouts):
        return {layout.split()[1] for layout in layouts}
    return set()


def recognise(own: Fingerprint, mistakes: Iterable[RecordedMistake]) -> RecordedMistake | None:
    """The mistake that explains most: it spoils some results just as they are spoilt in `own`."""
    best, most = None, 0
    for mistake in mistakes:
        if len(mistake.fingerprint) != len(own):
            continue
        spoilt = [both for both in zip(mistake.fingerprint, own, strict=True) if any(both[0])]
        if len(spoilt) > most and all(_alike(known, marks) for known, marks in spoilt):
            best, most = mistake, len(spoilt)
    return best


def _alike(known: list[Mark], own: list[Mark]) -> bool:
    return len(known) == len(own) and all(
        (one[0] == other[0] and abs(one[1] - other[1]) <= _SLACK) if one and other else one == other
        for one, other in zip(known, own, strict=True)
    )


def _marks(outcome: Outcome, expected: Plain, result_count: int) -> list[Mark]:
    if outcome.fault:
        return [[_SYMPTOM + (outcome.fault.error or "fault"), 0]] * max(result_count, 1)
    try:
        results = compare.results(outcome.value, expected, result_count > 0)
    except compare.Misfit:
        return [[_SYMPTOM + "misfit", 0]] * result_count
    return [_mark(got, wanted) for got, wanted in results]


def _mark(result: Plain, expected: Plain) -> Mark:
    try:
        pairs = compare.pairs(result, expected)
    except compare.Misfit:
        if not (isinstance(result, (list, tuple)) and isinstance(expected, (list, tuple))):
            return [_SYMPTOM + "misfit", 0]
        # A list of the wrong length is known by its numbers, as an array of the wrong shape is.
        numbers = [leaf for leaf in leaves(result) if not isinstance(leaf, str | None)]
        pairs = [compare.Pair(np.asarray(leaf), np.zeros((0, 0))) for leaf in numbers]
        pairs.append(compare.Pair(np.asarray(len(result)), np.zeros((0, 0))))
    if all(map(compare.agrees, pairs)):
        return None
    errors = np.concatenate([_errors(*pair).ravel() for pair in pairs])
    values = np.concatenate([pair.got.ravel() for pair in pairs]) / compare.ABSOLUTE
    finite = np.isfinite(errors)
    # The errors tell apart values near the right ones; the values, those that are dwarfed by them.
    # Uneven weights tell apart errors that would cancel, or that are the same but elsewhere.
    sizes = (np.arcsinh(errors) + 0.37 * np.arcsinh(values)) * (np.abs(errors) > 1)
    weights = 1 + np.arange(1, len(errors) + 1) * 0.6180339887 % 1
    number = weights @ np.where(finite, sizes, 1000)
    layout = " ".join("x".join(map(str, pair.got.shape)) for pair in pairs)
    fits = all(pair.got.shape == pair.expected.shape for pair in pairs)
    if fits and not finite.all() and (np.abs(errors[finite]) <= 1).all():
        layout = _SYMPTOM + ("NaN" if np.isnan(errors).any() else "infinit")
    return [layout, round(float(number), 4)]


def _errors(got: np.ndarray, expected: np.ndarray) -> np.ndarray:
    """In units of the tolerance; a result of the wrong shape is measured from zero."""
    baseline = expected.astype(float) if got.shape == expected.shape else np.zeros(got.shape)
    return np.asarray((got - baseline) / compare.tolerance(baseline))
