"""Laying out a model's summary as Keras does, in ASCII."""

from collections import Counter
from collections.abc import Sequence
from typing import Any


def table(rows: Sequence[tuple[str, Sequence[Any], int]]) -> str:
    """Each row is a layer's type, output shape and number of parameters."""
    cells = [("Layer (type)", "Output Shape", "Param #")]
    seen: Counter[str] = Counter()
    for kind, shape, count in rows:
        name = f"{kind.lower()}_{seen[kind]}" if seen[kind] else kind.lower()
        seen[kind] += 1
        sizes = ", ".join("None" if size is None else str(int(size)) for size in shape)
        cells.append((f"{name} ({kind})", f"({sizes})", f"{int(count):,}"))
    a, b, c = (max(map(len, column)) for column in zip(*cells, strict=True))
    head, *body = (f"| {name:{a}} | {shape:{b}} | {count:>{c}} |" for name, shape, count in cells)
    rule = f"+-{'-' * a}-+-{'-' * b}-+-{'-' * c}-+"
    return "\n".join([rule, head, rule, *body, rule])


def total(label: str, count: int, size: float) -> str:
    """A line from under the table, with `size` in bytes."""
    units = ["B", "KB", "MB", "GB", "TB", "PB"]
    while size >= 1024 and len(units) > 1:
        size, units = size / 1024, units[1:]
    return f" {label} params: {int(count):,} ({size:.2f} {units[0]})"
