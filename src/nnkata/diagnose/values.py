"""How wrong values relate to the right ones, such as by a sign or a constant factor."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from nnkata.course.cases import Case
from nnkata.judge.compare import close
from nnkata.judge.verdict import Diagnosis

_ENOUGH = 3  # different wrong numbers: among fewer, a relation may hold by chance
_WARNINGS = [
    ("overflow encountered in exp", "exp-overflows", "exp overflows, as it does above about 709"),
    ("overflow", "overflows", "a number overflows to infinity"),
    ("divide by zero encountered in log", "log-of-zero", "it takes the logarithm of 0"),
    ("invalid .* in log", "log-of-a-negative", "it takes the logarithm of a negative number"),
    ("invalid .* in (sqrt|power)", "root-of-a-negative", "it takes a negative number's root"),
    ("divide by zero", "divides-by-zero", "it divides by zero"),
    ("invalid .* in .*divide", "zero-by-zero", "it divides 0 by 0, or one infinity by another"),
]


class Sample(NamedTuple):
    got: np.ndarray
    expected: np.ndarray
    case: Case


Guess = Callable[[Sample], object]  # what the learner's values would be, if a relation held
Relation = tuple[str, Guess, str]  # with its id and its words


def explain(subject: str, samples: list[Sample]) -> Diagnosis | None:
    """Say how the values of one result relate to TensorFlow's, across the cases of a check."""
    samples = [Sample(got.astype(float), right.astype(float), case) for got, right, case in samples]
    wrong = [sample for sample in samples if not close(sample.got, sample.expected).all()]
    got, expected = _inexact_numbers(wrong)
    if max(len(np.unique(got)), len(np.unique(expected))) < _ENOUGH or not np.isfinite(got).all():
        return None
    relations = list(_relations(got, expected, wrong))
    for opening, among in [("Your", samples), ("On some inputs, your", wrong)]:
        for id, guess, text in relations:
            if all(_holds(guess, sample) for sample in among):
                return Diagnosis(id, f"{opening} {subject} {text}")
    if _single_precision(got, expected):
        return Diagnosis(
            "lost-digits",
            f"Your {subject} is nearly right, but has lost digits. That happens in float32 or "
            "float16, and when two large numbers nearly cancel.",
        )
    return None


def _inexact_numbers(wrong: list[Sample]) -> tuple[np.ndarray, np.ndarray]:
    got = np.concatenate([[], *(sample.got.ravel() for sample in wrong)])
    expected = np.concatenate([[], *(sample.expected.ravel() for sample in wrong)])
    differs = ~np.isclose(got, expected, rtol=1e-6, atol=1e-7)
    return got[differs], expected[differs]


def _holds(guess: Guess, sample: Sample) -> bool:
    guessed = np.asarray(guess(sample), dtype=float)
    if guessed.shape != sample.got.shape or not np.isfinite(guessed).all():
        return False
    return bool(close(sample.got, guessed).all())


def _relations(got: np.ndarray, expected: np.ndarray, wrong: list[Sample]) -> Iterator[Relation]:
    """Every relation worth trying, the most telling first. Constants come from the errors."""
    yield from _of_arguments(wrong)
    yield "wrong-sign", lambda s: -s.expected, "has the right size but the wrong sign."
    yield from _of_factors(got, expected, wrong)
    yield "transposed", lambda s: s.expected.T, "is the transpose of the right one."
    yield (
        "no-negatives",
        lambda s: np.maximum(s.expected, 0),
        "has 0 wherever it should be negative.",
    )
    yield "absolute", lambda s: np.abs(s.expected), "is positive where it should be negative."
    yield "complement", lambda s: 1 - s.expected, "is 1 minus the right one."
    if np.abs(got).max() > 1e-3:  # or else 0 would pass for the square of any small number
        yield "squared", lambda s: s.expected**2, "is the square of the right one."
    yield "root", lambda s: np.sqrt(s.expected), "is the square root of the right one."
    yield "logarithm", lambda s: np.log(s.expected), "is the logarithm of the right one."
    yield "reciprocal", lambda s: 1 / s.expected, "is 1 divided by the right one."
    yield (
        "truncated",
        lambda s: np.trunc(s.expected),
        (
            "is cut down to whole numbers. Is it stored in an array of integers? NumPy picks an "
            "array's type from the values that it starts with."
        ),
    )
    for places in range(7):
        to = f"{places} decimal place{'s' * (places > 1)}" if places else "whole numbers"
        if (got == got.round(places)).all():
            yield "rounded", _rounded(places), f"is rounded to {to}. Return it as it is."
    yield from _of_bounds(got, expected)
    yield (
        "reversed",
        lambda s: np.flip(s.expected, 0) if s.got.ndim else np.nan,
        "is in reverse order.",
    )


def _rounded(places: int) -> Guess:
    """Either neighbour will do for a number halfway between two."""
    half = 0.5 * 10.0**-places * 1.001
    return lambda s: np.where(np.abs(s.got - s.expected) <= half, s.got.round(places), np.nan)


def _of_arguments(wrong: list[Sample]) -> Iterator[Relation]:
    def argument(name: str) -> Guess:
        return lambda s: s.case.call.arguments.get(name, np.nan)

    for name, value in wrong[0].case.call.arguments.items():
        if isinstance(value, np.ndarray):
            yield "unchanged", argument(name), f"is just the argument {name}, unchanged."


def _of_factors(got: np.ndarray, expected: np.ndarray, wrong: list[Sample]) -> Iterator[Relation]:
    def scaled(what: str, power: int) -> Guess:
        return lambda s: s.expected * np.float64(_quantities(s.case).get(what, np.nan)) ** power

    largest = np.argmax(np.abs(expected))
    ratio = got[largest] / expected[largest]
    if abs(ratio - 1) < 0.02 or ratio == 0:  # many other mistakes look like such a factor
        return
    yield "constant-factor", lambda s: s.expected * ratio, f"is {ratio:.4g} times the right one."
    for what in _quantities(wrong[0].case):
        yield "multiplied", scaled(what, 1), f"is the right one multiplied by {what}."
        yield "divided", scaled(what, -1), f"is the right one divided by {what}."


def _quantities(case: Case) -> dict[str, float]:
    """The numbers of a case that a learner may have multiplied or divided by."""
    quantities: dict[str, float] = {
        f"the size of the {axis} axis": size for axis, size in case.named_sizes.items()
    }
    for name, value in case.call.arguments.items():
        if isinstance(value, np.ndarray):
            quantities[f"the number of elements in {name}"] = value.size
        elif isinstance(value, (int, float)) and not isinstance(value, bool):
            quantities[name] = value
    return quantities


def _of_bounds(got: np.ndarray, expected: np.ndarray) -> Iterator[Relation]:
    low = max(got[got > expected], default=-np.inf)
    high = min(got[got < expected], default=np.inf)
    ends = {"below": low, "above": high}
    bounds = " or ".join(f"{word} {at + 0:.4g}" for word, at in ends.items() if np.isfinite(at))
    if low < high:
        yield (
            "clipped",
            lambda s: np.clip(s.expected, low, high),
            f"never goes {bounds}, though the right one does.",
        )


def _single_precision(got: np.ndarray, expected: np.ndarray) -> bool:
    """Whether every wrong number is a float32 with a full tail of digits, near the right one."""
    is_single = (got == got.astype(np.float32)).all() and (got != got.round(4)).any()
    return bool(is_single and np.median(np.abs(got / expected - 1)) < 0.01)


def not_finite(subject: str, is_nan: bool, warnings: Sequence[str]) -> Diagnosis:
    """NumPy tells how a NaN or an infinity came about only in the words of a warning."""
    symptom = f"Your {subject} holds {'NaN (not a number)' if is_nan else 'infinity'}."
    for warning in warnings:
        for words, id, cause in _WARNINGS:
            if re.search(words, warning):
                return Diagnosis(id, f"{symptom} On the way, {cause}.")
    return Diagnosis("not-finite", symptom, is_cause=False)
