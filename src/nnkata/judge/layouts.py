"""Comparing a worker's reply as one vector, once a reply of its layout has been found right.

A layout is all of a reply but its floats, and a class's right answers share a few for each check.
"""

from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from nnkata.calls import Calls
from nnkata.judge import compare
from nnkata.plain import Plain
from nnkata.process.messages import Reply
from nnkata.run.outcome import Outcome

_MOST = 8  # for a check, so that memory stays flat


class _Target(NamedTuple):
    expected: np.ndarray
    tolerance: np.ndarray


_targets: WeakKeyDictionary[Calls, dict[tuple[bytes, int], _Target]] = WeakKeyDictionary()


def is_right(calls: Calls, form: int, outcomes: Sequence[Outcome]) -> bool:
    """False only means that the reply must be compared case by case."""
    if not isinstance(outcomes, Reply):
        return False
    target = _targets.get(calls, {}).get((outcomes.layout, form))
    if target is None or len(outcomes.floats) != len(target.expected):
        return False
    return bool((np.abs(outcomes.floats - target.expected) <= target.tolerance).all())


def remember(calls: Calls, form: int, outcomes: Sequence[Outcome], expected: Plain) -> None:
    """Given right outcomes, work out which expected number belongs with each of their floats."""
    if not isinstance(outcomes, Reply) or len(known := _targets.setdefault(calls, {})) >= _MOST:
        return
    places = np.arange(len(outcomes.floats)) + 0.5  # which no integer in the layout can pass for
    numbered = [each.value for each in Reply(outcomes.layout, places)]
    pairs = [each for each in compare.pairs(numbered, expected) if each.got.dtype.kind == "f"]
    if np.array_equal(_joined([got for got, _ in pairs]), places):
        limits = [compare.tolerance(right) * (right.dtype.kind == "f") for _, right in pairs]
        known[outcomes.layout, form] = _Target(_joined([r for _, r in pairs]), _joined(limits))


def _joined(arrays: list[np.ndarray]) -> np.ndarray:
    return np.concatenate([[], *arrays], axis=None)
