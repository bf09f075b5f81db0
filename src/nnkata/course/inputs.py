"""Hypothesis strategies for the arguments of checks.

Axes are given as words: "batch classes". A word has one size in all the arguments of a case,
from 2 to 4 unless the check is `.sized()` otherwise. A number is that size, "4*units" and
"inputs+units" are worked out, and "..." is zero to two further axes. Wherever axes are asked
for, a shape or a strategy for shapes will also do.
"""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

import numpy as np
from hypothesis import strategies as st

from nnkata.course.checks import Size
from nnkata.errors import KataError

Shape = tuple[int, ...]
Axes = str | Shape | st.SearchStrategy[Shape]
Arrays = st.SearchStrategy[np.ndarray]

_FINEST = 2**16 - 1
_integers, _binary = cache(st.integers), cache(st.binary)  # to make one takes as long as to draw


@dataclass
class Sizes:
    """The sizes of one case's axes, each drawn when it is first needed."""

    usual: Size = (2, 4)
    special: dict[str, Size] = field(default_factory=dict)
    drawn: dict[str, int] = field(default_factory=dict)

    def of(self, axis: str, draw: st.DrawFn) -> int:
        if axis in self.drawn:
            return self.drawn[axis]
        if axis.removeprefix("-").isdigit():
            return int(axis)
        if re.search(r"[*+]|-\d", axis):
            terms = [each.split("*") for each in re.sub(r"-(?=\d)", "+-", axis).split("+")]
            self.drawn[axis] = sum(math.prod(self.of(n, draw) for n in term) for term in terms)
        if not re.fullmatch(r"[\w*+-]+", axis):
            raise KataError(f"{axis!r} is no axis. Write words and numbers, joined by * or +.")
        if axis not in self.drawn:
            allowed = self.special.get(axis, (0, 2) if axis == "extra_axes" else self.usual)
            self.drawn[axis] = allowed if isinstance(allowed, int) else draw(_integers(*allowed))
        return self.drawn[axis]

    def shape(self, axes: str, draw: st.DrawFn) -> Shape:
        if "..." in axes:
            extra = [f"extra_{index}" for index in range(self.of("extra_axes", draw))]
            axes = axes.replace("...", " ".join(extra))
        return tuple(self.of(axis, draw) for axis in _words(axes))


@cache
def _words(axes: str) -> list[str]:
    return re.sub(r"\s*([*+]|-(?=\s*\d))\s*", r"\1", axes.replace(",", " ")).split()


SIZES = st.shared(st.builds(lambda: Sizes()), key="nnkata sizes")


def _shape(draw: st.DrawFn, axes: Axes) -> Shape:
    if isinstance(axes, str):
        return draw(SIZES).shape(axes, draw)
    return axes if isinstance(axes, tuple) else draw(axes)


def _indices(draw: st.DrawFn, axes: Axes, count: int) -> np.ndarray:
    """Integers below `count`. As one string of bytes they are drawn evenly, quickly, and shrink."""
    shape = _shape(draw, axes)
    dtype = np.dtype("u1" if count <= 32 else ">u2" if count <= 2**16 else ">u4")
    length = math.prod(shape) * dtype.itemsize
    data = draw(_binary(min_size=length, max_size=length))
    return np.asarray(np.frombuffer(data, dtype).astype(np.int64).reshape(shape) % count)


@st.composite
def shape(draw: st.DrawFn, axes: str) -> Shape:
    """The shape that these axes have in this case."""
    return _shape(draw, axes)


def size(axis: str) -> st.SearchStrategy[int]:
    """The size that this axis has in this case."""
    return shape(axis).map(lambda sizes: sizes[0])


@st.composite
def among(draw: st.DrawFn, axes: Axes, values: Sequence[Any] | np.ndarray) -> np.ndarray:
    """Arrays whose elements come from `values`: integers if they all are, or else floats."""
    return np.asarray(np.asarray(values)[_indices(draw, axes, len(values))])


def array(
    axes: Axes, low: float = -3, high: float = 3, *, step: float = 0.5, near: float = 0
) -> Arrays:
    """Round numbers, easy to work by hand. `near` moves a whole array that far, up or down."""
    grid = np.arange(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1) * step
    if not len(grid):
        raise KataError(f"there is no multiple of {step} from {low} to {high}.")
    values = among(axes, np.array(sorted(grid.round(12) + 0.0, key=abs)))
    return st.builds(np.add, values, st.sampled_from([near, -near])) if near else values


def zeros(axes: Axes) -> Arrays:
    return among(axes, [0.0])


def nonzero(axes: Axes) -> Arrays:
    """Round numbers of both signs, none of which hides a term by being 0."""
    return among(axes, [1.0, -1.0, 2.0, -2.0, 0.5, -0.5, 3.0, -3.0])


@st.composite
def decimals(draw: st.DrawFn, axes: Axes, low: float = -3, high: float = 3) -> np.ndarray:
    """Numbers with many digits, which show rounding."""
    return np.asarray(low + (high - low) * _indices(draw, axes, _FINEST + 1) / _FINEST)


def magnitudes(axes: Axes, smallest: float, largest: float, *, signed: bool = True) -> Arrays:
    """Numbers such as 2e-7 and 500, spread evenly over the powers of ten between two sizes."""
    powers = range(math.floor(math.log10(smallest)), math.ceil(math.log10(largest)) + 1)
    sizes = [float(f"{digit}e{power}") for power in powers for digit in (1, 2, 3, 5, 8)]
    signs = (1, -1) if signed else (1,)
    return among(axes, [sign * x for x in sizes if smallest <= x <= largest for sign in signs])


@st.composite
def mixed(draw: st.DrawFn, *arrays: Arrays) -> np.ndarray:
    """Arrays whose elements each come from any one of several arrays of the same shape."""
    choices = [draw(strategy) for strategy in arrays]
    return np.asarray(np.choose(_indices(draw, choices[0].shape, len(choices)), choices))


def around(levels: Arrays, spreads: Arrays, values: Arrays) -> Arrays:
    """level + spread * value, broadcast: rows or features that lie far off, or barely vary."""
    return st.builds(lambda level, spread, value: level + spread * value, levels, spreads, values)


def pick(*values: Any) -> st.SearchStrategy[Any]:
    """One of these values, and the same one wherever a case uses this strategy."""
    return st.shared(st.sampled_from(values))


def permutation(axis: str) -> Arrays:
    """The positions along an axis, shuffled."""
    return size(axis).flatmap(lambda count: st.permutations(range(count))).map(np.array)


@st.composite
def labels(draw: st.DrawFn, axes: Axes, classes: str = "classes") -> np.ndarray:
    """Integers from 0 up to, but not including, the size of the axis `classes`."""
    if not isinstance(classes, str):
        raise KataError("In inputs.labels, classes is the name of an axis. `.sized` sets its size.")
    return _indices(draw, axes, _shape(draw, classes)[0])


@st.composite
def one_hot(draw: st.DrawFn, axes: Axes) -> np.ndarray:
    """Rows with one 1, and otherwise 0."""
    *rows, classes = _shape(draw, axes)
    return np.asarray(np.eye(classes)[_indices(draw, tuple(rows), classes)])


@st.composite
def probabilities(draw: st.DrawFn, axes: Axes) -> np.ndarray:
    """Rows that sum to 1 and hold no 0: tenths, or finer parts for more than five classes."""
    *rows, classes = _shape(draw, axes)
    parts = 10 * math.ceil(classes / 5)
    cuts = np.sort(_indices(draw, (*rows, classes - 1), parts - classes + 1))
    return np.asarray((np.diff(cuts, prepend=0, append=parts - classes) + 1) / parts)


def normalized(weights: Arrays) -> Arrays:
    """Each row divided by its sum."""
    return weights.map(lambda array: array / array.sum(axis=-1, keepdims=True))


def confident(winners: Arrays, doubts: Arrays) -> Arrays:
    """Rows that give one of `doubts` to each class that is 0 in `winners`, and it all the rest."""

    def rows(winner: np.ndarray, doubt: np.ndarray) -> np.ndarray:
        others = doubt * (1 - winner)
        return np.asarray(others + winner * (1 - others.sum(axis=-1, keepdims=True)))

    return st.builds(rows, winners, doubts)


@st.composite
def layers(
    draw: st.DrawFn, axes: str | st.SearchStrategy[str], values: Any = array
) -> list[tuple[np.ndarray, np.ndarray]]:
    """(weights, bias) pairs that lead from each axis to the next, made by `values(axes)`."""
    names = _words(axes if isinstance(axes, str) else draw(axes))
    return [(draw(_made(values, f"{a} {b}")), draw(_made(values, b))) for a, b in pairwise(names)]


@lru_cache(maxsize=256)
def _made(values: Callable[[str], Arrays], axes: str) -> Arrays:
    return values(axes)
