"""Recognising a known mistake by how it goes wrong on every case of a check.

For each case and result, a fingerprint holds None where the result is right, and otherwise its
layout and one number that sums up its errors. That is small, and gives away no code.
"""

import zlib
from collections.abc import Callable
from itertools import zip_longest
from typing import Any

import numpy as np

from nnkata.course.recording import RecordedMistake
from nnkata.judge import compare
from nnkata.judge.results import CheckResult, Results
from nnkata.plain import Plain, leaves
from nnkata.run.outcome import Outcome

Mark = list[Any] | None
Fingerprint = list[list[Mark]]  # by result, then by case

Summary = list[Any]

_SLACK = 0.002  # errors within a few parts in ten thousand are the same error
_SYMPTOM = "symptom "


def of(results: Results, result: CheckResult) -> Fingerprint:
    by_case = [
        _marks(
            outcome, case.expected(result.form), len(results.signatures[case.call.function].results)
        )
        for outcome, case in zip(result.outcomes, result.check.cases, strict=False)
    ]
    return [list(marks) for marks in zip_longest(*by_case)]


def symptoms_only(fingerprint: Fingerprint) -> set[str]:
    """The errors or NaNs that make up a whole fingerprint. Unrelated mistakes share those."""
    layouts = {mark[0] for marks in fingerprint for mark in marks if mark}
    if all(layout.startswith(_SYMPTOM) for layout in layouts):
        return {layout.split()[1] for layout in layouts}
    return set()


def recognise(results: Results, result: CheckResult) -> list[RecordedMistake]:
    """One mistake, or two: each in results of its own, or as the pair was recorded."""
    recording, own = results.recording, of(results, result)
    singles = _singles(
        own, [each for each in recording.mistakes if each.check == result.check.name]
    )
    if len(singles) > 1 or not recording.pairs:
        return singles
    for other in [each for each in results.of_checks if each.wrong and not each.ran_away]:
        if (pairs := recording.pairs.get(other.check.name)) and (singles or other is result):
            mine = summary(own if other is result else of(results, other))
            for first, second, *theirs in pairs:
                both = [recording.mistakes[first], recording.mistakes[second]]
                is_later = other is not result and singles[0].say not in (each.say for each in both)
                if same_summary(mine, theirs) and not is_later:
                    return both
    return singles


def tester(results: Results, result: CheckResult) -> Callable[[Outcome], bool] | None:
    """Whether another outcome of the reported case is just what some known mistake gives."""
    case, index = result.case, result.wrong[-1 if result.ran_away else 0]
    count = len(results.signatures[case.call.function].results)
    mistakes = [each for each in results.recording.mistakes if each.check == result.check.name]
    known = [
        [marks[index] for marks in each.fingerprint]
        for each in mistakes
        if len(each.fingerprint[0]) > index
    ]

    def is_known(outcome: Outcome) -> bool:
        own = _marks(outcome, case.expected(result.form), count)
        return not symptoms_only([own]) and any(_alike(each, own) for each in known)

    return is_known if known else None


def summary(marks: Fingerprint) -> Summary:
    """A fingerprint in three numbers, so that every pair of mistakes can be recorded."""
    flat = [mark for by_case in marks for mark in by_case]
    layouts = zlib.crc32(repr([mark and mark[0] for mark in flat]).encode())
    numbers = np.array([mark[1] if mark else 0 for mark in flat])
    return [
        layouts,
        round(float(numbers.sum()), 2),
        round(float(numbers @ np.cos(range(len(flat)))), 2),
    ]


def same_summary(one: Summary, other: Summary) -> bool:
    return bool(one[0] == other[0] and abs(one[1] - other[1]) + abs(one[2] - other[2]) < 0.04)


def _singles(own: Fingerprint, mistakes: list[RecordedMistake]) -> list[RecordedMistake]:
    """The one that explains most results just as they are spoilt in `own`, and one for the rest."""
    matches = []
    for mistake in [each for each in mistakes if len(each.fingerprint) == len(own)]:
        spoilt = {index for index, marks in enumerate(mistake.fingerprint) if any(marks)}
        if spoilt and all(_alike(mistake.fingerprint[index], own[index]) for index in spoilt):
            matches.append((spoilt, mistake))
    matches.sort(key=lambda each: -len(each[0]))
    rest = [m for spoilt, m in matches if not spoilt & matches[0][0] and m.say != matches[0][1].say]
    return [mistake for _, mistake in matches[:1]] + rest[:1]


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
