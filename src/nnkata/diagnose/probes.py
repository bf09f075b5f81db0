"""Calling an answer again: to see whether it repeats itself, and which arguments it uses."""

import numpy as np

from nnkata.calls import Call, Calls
from nnkata.judge.results import CheckResult, Results
from nnkata.plain import Plain
from nnkata.run.outcome import Outcome


def moved_by(argument: str, result: CheckResult, results: Results) -> list[int] | None:
    """The results that change with an argument, or None if the probe could not tell."""
    calls = [
        Call(function, {k: _other(v) if k == argument else v for k, v in arguments.items()})
        for function, arguments in result.check.calls.items
    ]
    several = bool(results.signatures[calls[0].function].results)
    moved: set[int] = set()
    for before, after in zip(result.outcomes, results.runner.run(Calls(calls)), strict=False):
        if before.fault or after.fault:
            return None
        both = zip(_parts(before.value, several), _parts(after.value, several), strict=False)
        moved |= {index for index, (old, new) in enumerate(both) if not _alike(old, new)}
    return sorted(moved)


def repeats(one: Outcome, other: Outcome) -> bool:
    """Whether two outcomes of a call are the same, rounding aside."""
    if one.fault or other.fault:
        errors = [each.fault and (each.fault.id, each.fault.error) for each in (one, other)]
        return errors[0] == errors[1]
    return _alike(one.value, other.value, slack=1e-7)


def _parts(value: Plain, several: bool) -> list[Plain]:
    return list(value) if several and isinstance(value, (list, tuple)) else [value]


def _alike(one: Plain, other: Plain, slack: float = 0) -> bool:
    if isinstance(one, (list, tuple)) and isinstance(other, (list, tuple)):
        return len(one) == len(other) and all(
            _alike(*both, slack) for both in zip(one, other, strict=True)
        )
    if isinstance(one, (np.ndarray, float)) and isinstance(other, (np.ndarray, float)):
        return np.shape(one) == np.shape(other) and bool(
            np.isclose(one, other, rtol=slack + 1e-12, atol=slack + 1e-15, equal_nan=True).all()
        )
    return type(one) is type(other) and bool(one == other)


def _other(value: Plain) -> Plain:
    """A different value of the same kind. A rate stays between 0 and 1, and a label in range."""
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return value + 1
    if isinstance(value, float):
        return value / 2 + 0.21
    if isinstance(value, np.ndarray):
        return np.asarray(0.71 - value / 2) if value.dtype.kind == "f" else np.zeros_like(value)
    return value
