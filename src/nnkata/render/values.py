"""The failing case on show: a call that can be pasted, and both results side by side."""

import re
import sys
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

import numpy as np

from nnkata.calls import Call
from nnkata.judge import compare
from nnkata.plain import Plain

_WIDTH = 76


def call(call: Call) -> str:
    def spelt(margin: int) -> list[str]:
        return [
            f"{name}={code(value, margin + len(name) + 1)}"
            for name, value in call.arguments.items()
        ]

    opening = f"{call.function}("
    one_line = f"{opening}{', '.join(spelt(len(opening)))})"
    if len(call.arguments) == 1 or (len(one_line) <= _WIDTH and "\n" not in one_line):
        return one_line
    return opening + "".join(f"\n    {argument}," for argument in spelt(4)) + "\n)"


def code(value: Plain, margin: int) -> str:
    """Python for a value that starts `margin` columns in, to the last digit."""
    if isinstance(value, np.ndarray):
        return f"np.array({_array(value, margin + len('np.array('), ', ')})"
    if isinstance(value, (list, tuple)) and "np.array" in str([code(v, 0) for v in value]):
        items = f",\n{' ' * (margin + 1)}".join(code(item, margin + 1) for item in value)
        return f"[{items}]" if isinstance(value, list) else f"({items}{',' * (len(value) == 1)})"
    return repr(value)


def _array(array: np.ndarray, margin: int, separator: str, digits: int | None = None) -> str:
    def text(number: Plain) -> str:
        item = number.item()
        return (f"{item:.{digits}g}" if digits else repr(item)).replace("e-0", "e-")

    width = max(map(len, map(text, array.flat[:1000])), default=0) if array.ndim > 1 else 0
    formatter: Any = {"all": lambda number: text(number).rjust(width)}
    spread = np.array2string(
        array,
        max_line_width=_WIDTH,
        separator=separator,
        prefix=" " * margin,
        formatter=formatter,
        threshold=sys.maxsize if array.size <= 200 else 0,
        edgeitems=3,
        legacy=False,
    )
    # NumPy would give each pixel of an image a line of its own.
    joined = re.sub(r"(?<=\d\])(,?)\n +", r"\1 ", spread)
    fits = (
        array.ndim > 3
        and margin + max(len(line.strip()) for line in joined.splitlines()) < _WIDTH - 5
    )
    return re.sub(r"\n+", "\n", joined if fits else spread)


@np.errstate(all="ignore")
def comparison(value: Plain, expected: Plain, names: Sequence[str]) -> str:
    try:
        results = compare.results(value, expected, bool(names))
    except compare.Misfit:
        return _side_by_side(value, expected, "")
    return "\n\n".join(
        _side_by_side(got, right, f" {name}" if name else "")
        for name, (got, right) in zip(names or [""], results, strict=True)
        if not compare.same(got, right)
    )


def _side_by_side(value: Plain, expected: Plain, label: str) -> str:
    digits = next((n for n in (3, 5) if _visible(value, expected, n)), 10)
    yours = [f"your{label or 's'}", *_shown(value, digits).splitlines()[:30]]
    theirs = [f"TensorFlow's{label}", *_shown(expected, digits).splitlines()[:30]]
    column = max(map(len, yours)) + 4
    if column + max(map(len, theirs)) > _WIDTH:
        return "\n".join([*yours, *theirs])
    rows = zip_longest(yours, theirs, fillvalue="")
    return "\n".join(f"{left:<{column}}{right}".rstrip() for left, right in rows)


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
        array = np.asarray(value)
        if array.dtype.kind == "f":
            dust = np.abs(array) < 1e-14  # what is left of a 0 after rounding
            return _array(np.where(dust, 0.0, array), 0, " ", digits)
        return _array(array, 0, " ")
    return repr(value)[:_WIDTH]
