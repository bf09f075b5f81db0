"""The failing case on show: a call that can be pasted, and both results side by side.

Each comes in several sizes, the fullest first, so that a report can be fitted to a screen.
"""

import re
import sys
import textwrap
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

import numpy as np

from nnkata.calls import Call
from nnkata.judge import compare
from nnkata.plain import Plain, leaves

WIDTH = 76


def call(call: Call) -> str:
    def spelt(margin: int) -> list[str]:
        return [f"{name}={code(v, margin + len(name) + 1)}" for name, v in call.arguments.items()]

    opening = f"{call.function}("
    one_line = f"{opening}{', '.join(spelt(len(opening)))})"
    if len(call.arguments) == 1 or (len(one_line) <= WIDTH and "\n" not in one_line):
        return one_line
    return opening + "".join(f"\n    {argument}," for argument in spelt(4)) + "\n)"


def packed(text: str) -> str:
    """Code in as few lines as it fits in. A statement that runs over stays inside its brackets."""
    statements = re.split(r"\n(?=[^\s)])", text)
    flat = [re.sub(r"([\[(]) |,? (?=\)$)", r"\1", " ".join(each.split())) for each in statements]
    return "\n".join(
        textwrap.fill(
            one, WIDTH, subsequent_indent="    ", break_on_hyphens=False, break_long_words=False
        )
        if "np.array" in each
        else each
        for each, one in zip(statements, flat, strict=True)
    )


def outline(call: Call) -> str:
    """Where the values have no room: their shapes."""

    def brief(value: Plain) -> str:
        if isinstance(value, np.ndarray):
            return f"<{'x'.join(map(str, value.shape))}>"
        is_long = isinstance(value, (list, tuple)) and (
            _has_an_array(value) or len(repr(value)) > 30
        )
        return f"<{len(value)} items>" if is_long else repr(value)

    arguments = ", ".join(f"{name}={brief(value)}" for name, value in call.arguments.items())
    return textwrap.fill(f"{call.function}({arguments})", WIDTH, subsequent_indent="    ")


def code(value: Plain, margin: int) -> str:
    """Python for a value that starts `margin` columns in, to the last digit."""
    if isinstance(value, np.ndarray):
        grid = _grid(value)
        text = f"np.array({_array(grid, margin + len('np.array('), ', ')})"
        return text if grid is value else f"{text}.reshape{value.shape}"
    if isinstance(value, (list, tuple)) and _has_an_array(value):
        items = f",\n{' ' * (margin + 1)}".join(code(item, margin + 1) for item in value)
        return f"[{items}]" if isinstance(value, list) else f"({items}{',' * (len(value) == 1)})"
    return repr(value)


@np.errstate(all="ignore")
def comparisons(value: Plain, expected: Plain, names: Sequence[str]) -> list[str]:
    """Every wrong result; the first; its first wrong array; and a few rows of that."""
    try:
        results = compare.results(value, expected, bool(names))
    except compare.Misfit:
        results, names = [(value, expected)], ()
    labelled = zip([f" {name}" for name in names] or [""], results, strict=True)
    wrong = [(label, *both) for label, both in labelled if not compare.same(*both)]
    if not wrong:
        return [""]
    whole = [_side_by_side(*each) for each in wrong]
    return ["\n\n".join(whole), whole[0], *(_side_by_side(*each) for each in _narrower(*wrong[0]))]


def _narrower(label: str, got: Plain, right: Plain) -> Iterator[tuple[str, Plain, Plain]]:
    while all(isinstance(each, (list, tuple)) for each in (got, right)) and len(got) == len(right):
        index = next(
            n for n, both in enumerate(zip(got, right, strict=True)) if not compare.same(*both)
        )
        label, got, right = f"{label or ' result'}[{index}]", got[index], right[index]
    yield label, got, right
    if not all(isinstance(each, np.ndarray) for each in (got, right)) or got.shape != right.shape:
        yield label, _Shape(got), _Shape(right)
        return
    if got.ndim:
        first = np.argwhere(~compare.close(got, right))[:1].ravel().tolist() or [0] * got.ndim
        start = max(0, first[-1] - 1)
        part = (*first[:-1], slice(start, start + 4))
        where = ", ".join([*map(str, first[:-1]), f"{start}:{min(start + 4, got.shape[-1])}"])
        yield f"{label or ' result'}[{where}]", got[part], right[part]


class _Shape:
    def __init__(self, value: Plain) -> None:
        self._value = value

    def __repr__(self) -> str:
        if isinstance(self._value, (list, tuple)):
            return f"{len(self._value)} items"
        return (
            f"shape {self._value.shape}"
            if isinstance(self._value, np.ndarray)
            else repr(self._value)
        )


def _has_an_array(value: Plain) -> bool:
    return any(isinstance(leaf, np.ndarray) for leaf in leaves(value))


def _grid(array: np.ndarray) -> np.ndarray:
    """Images of one channel as rows of pixels, where NumPy would give each pixel a line."""
    return array[..., 0] if array.ndim > 2 and array.shape[-1] == 1 and array.size > 1 else array


def _array(array: np.ndarray, margin: int, separator: str, digits: int | None = None) -> str:
    def text(number: Plain) -> str:
        item = number.item()
        return (f"{item:.{digits}g}" if digits else repr(item)).replace("e-0", "e-")

    width = max(map(len, map(text, array.flat[:1000])), default=0) if array.ndim > 1 else 0
    formatter: Any = {"all": lambda number: text(number).rjust(width)}
    spread = np.array2string(
        array,
        max_line_width=WIDTH - 4,
        separator=separator,
        prefix=" " * margin,
        formatter=formatter,
        threshold=sys.maxsize if array.size <= 200 or not digits else 0,
        edgeitems=3,
        legacy=False,
    )
    joined = re.sub(r"(?<=\d\])(,?)\n +", r"\1 ", spread)  # a row of pixels with several channels
    longest = margin + max(len(line.strip()) for line in joined.splitlines())
    return re.sub(r"\n+", "\n", joined if array.ndim > 3 and longest < WIDTH - 5 else spread)


def _side_by_side(label: str, value: Plain, expected: Plain) -> str:
    digits = next((n for n in (3, 5) if _visible(value, expected, n)), 10)
    yours = [f"your{label or 's'}{_dropped(value)}", *_shown(value, digits).splitlines()[:60]]
    theirs = [
        f"TensorFlow's{label}{_dropped(expected)}",
        *_shown(expected, digits).splitlines()[:60],
    ]
    column = max(map(len, yours)) + 4
    if column + max(map(len, theirs)) > WIDTH:
        return "\n".join([*yours, *theirs])
    rows = zip_longest(yours, theirs, fillvalue="")
    return "\n".join(f"{left:<{column}}{right}".rstrip() for left, right in rows)


def _dropped(value: Plain) -> str:
    """A grid does not show every axis, so the shape is given."""
    is_grid = isinstance(value, np.ndarray) and _grid(value) is not value
    return f" {value.shape}" if is_grid else ""


def _visible(value: Plain, expected: Plain, digits: int) -> bool:
    """Whether so many digits show the difference, without cutting a whole number short."""
    yours, theirs = _shown(value, digits), _shown(expected, digits)
    return yours != theirs and "e+0" not in theirs


def _shown(value: Plain, digits: int) -> str:
    if isinstance(value, (list, tuple)):
        items = [_shown(item, digits) for item in value[:30]]
        if sum(map(len, items)) < 50 and not any("\n" in item for item in items):
            inside = ", ".join(items)
        else:
            inside = ",\n".join(items).replace("\n", "\n ")
        return f"[{inside}]" if isinstance(value, list) else f"({inside}{',' * (len(value) == 1)})"
    if isinstance(value, (np.ndarray, float)):
        array = _grid(np.asarray(value))
        if array.dtype.kind == "f":
            dust = np.abs(array) < 1e-14  # what is left of a 0 after rounding
            return _array(np.where(dust, 0.0, array), 0, " ", digits)
        return _array(array, 0, " ")
    return repr(value)[:WIDTH]
