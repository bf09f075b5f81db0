"""The one comparison of a result with TensorFlow's."""

from itertools import cycle
from typing import NamedTuple

import numpy as np

from nnkata.course.stub import EVERYWHERE, Arrays
from nnkata.plain import Plain

# Lenient enough for any order of arithmetic. Integers, such as counts, must be exact.
RELATIVE = 5e-5
ABSOLUTE = 5e-7


class Pair(NamedTuple):
    got: np.ndarray
    expected: np.ndarray


class Misfit(Exception):
    """A result is not even built like TensorFlow's."""

    def __init__(self, how: str) -> None:
        self.how = how  # what follows "... is"
        self.position = ""  # within the result, as in [1][0]


def same(got: Plain, expected: Plain) -> bool:
    found: list[tuple[np.ndarray, np.ndarray]] = []
    try:
        _line_up(got, expected, found)
    except Misfit:
        return False
    by_kind: dict[str, list[tuple[np.ndarray, np.ndarray]]] = {}
    for pair in found:
        if pair[0].shape != pair[1].shape:
            return False
        by_kind.setdefault(pair[1].dtype.kind, []).append(pair)
    # One long array is compared much sooner than many short ones.
    return all(
        close(*(np.concatenate(side, axis=None) for side in zip(*alike, strict=True))).all()
        for alike in by_kind.values()
    )


def has_list(got: Plain, expected: Plain, arrays: Arrays) -> bool:
    """Whether a result that is otherwise right has a list where the stub promises an array."""
    if not arrays or not isinstance(got, (list, tuple)):
        return False
    if isinstance(expected, np.ndarray) or arrays is True:
        return isinstance(expected, np.ndarray) and arrays in (True, EVERYWHERE)
    return any(map(has_list, got, expected, cycle([arrays] if arrays == EVERYWHERE else arrays)))


def has_integers(got: Plain, expected: Plain) -> bool:
    """Whether a result that is otherwise right has integers or booleans in place of floats."""
    return any(own.dtype.kind != "f" == right.dtype.kind for own, right in pairs(got, expected))


def agrees(pair: Pair) -> bool:
    return pair.got.shape == pair.expected.shape and bool(close(*pair).all())


def close(got: np.ndarray, expected: np.ndarray) -> np.ndarray:
    """Which elements are right. NaN never is."""
    if expected.dtype.kind != "f":
        return np.asarray(got == expected)
    return np.asarray(np.abs(got - expected) <= tolerance(expected))


def tolerance(expected: np.ndarray) -> np.ndarray:
    return np.asarray(np.maximum(RELATIVE * np.abs(expected), ABSOLUTE))


def pairs(got: Plain, expected: Plain) -> list[Pair]:
    """Line up each array of a result with TensorFlow's."""
    found: list[tuple[np.ndarray, np.ndarray]] = []
    _line_up(got, expected, found)
    return [Pair(*each) for each in found]


def _line_up(got: Plain, expected: Plain, found: list[tuple[np.ndarray, np.ndarray]]) -> None:
    if isinstance(expected, np.ndarray):
        array = got if isinstance(got, np.ndarray) else _numbers(got)
        are_indices = expected.dtype.kind == "i" and expected.size > 1  # unlike a lone count
        if are_indices and array.dtype.kind == "f" and np.array_equal(array, expected):
            raise Misfit("made of floats where integers are needed")
        found.append((array, expected))
    elif isinstance(expected, (list, tuple)):
        for index, part in enumerate(items(got, expected)):
            try:
                _line_up(part, expected[index], found)
            except Misfit as misfit:
                misfit.position = f"[{index}]{misfit.position}"
                raise
    elif type(got) is not type(expected) or got != expected:
        raise Misfit(
            f"{repr(got) if isinstance(got, str) else _kind(got)} where {expected!r} belongs"
        )


def items(got: Plain, expected: list[Plain] | tuple[Plain, ...]) -> list[Plain]:
    """The parts of a result that should have as many as `expected`."""
    if isinstance(got, (list, tuple)):
        if len(got) != len(expected):
            raise Misfit(f"of length {len(got)}, but should be of length {len(expected)}")
        return list(got)
    stacked = {(len(expected), *part.shape) for part in expected if isinstance(part, np.ndarray)}
    if isinstance(got, np.ndarray) and stacked == {got.shape}:
        return list(got)
    raise Misfit(f"{_kind(got)} where a sequence of {len(expected)} is needed")


def results(value: Plain, expected: Plain, several: bool) -> list[tuple[Plain, Plain]]:
    """Each named result beside TensorFlow's; or the only one."""
    if not several:
        return [(value, expected)]
    return list(zip(items(value, expected), expected, strict=True))


def _numbers(got: Plain) -> np.ndarray:
    try:
        array = np.asarray(got)
    except ValueError:
        raise Misfit("a ragged list, whose rows differ in length or depth") from None
    if array.dtype.kind not in "fiub":
        holding = " that holds None or text" if array.ndim else ""
        raise Misfit(f"{_kind(got)}{holding} where numbers belong")
    return array


def _kind(got: Plain) -> str:
    if isinstance(got, (list, tuple)):
        return "a list or a tuple"
    if isinstance(got, np.ndarray) and got.ndim:
        return "a single array"
    return "None" if got is None else "text" if isinstance(got, str) else "a single number"


def alike(one: Plain, other: Plain) -> bool:
    """Whether two results of one answer are the same, rounding aside. Here NaN is NaN."""
    if isinstance(one, (list, tuple)) and isinstance(other, (list, tuple)):
        return len(one) == len(other) and all(map(alike, one, other))
    if isinstance(one, (np.ndarray, float)) and isinstance(other, (np.ndarray, float)):
        is_close = np.shape(one) == np.shape(other) and np.allclose(one, other, 1e-7, 1e-7, True)
        return bool(is_close)
    return type(one) is type(other) and bool(one == other)
