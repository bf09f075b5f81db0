"""Drawing a stack of dense layers."""

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from labs.common import plots

_MOST_DRAWN = 10  # units of one layer


def layers(title: str, sizes: list[int], counts: list[int]) -> Figure:
    """A column of units for each size, and the number of parameters between each two."""
    figure, (panel,) = plots.panels(title, 1, 1, size=(np.clip(1.9 * len(sizes), 7, 100), 5.5))
    columns = [_heights(size) for size in sizes]
    for x, (size, heights) in enumerate(zip(sizes, columns, strict=True)):
        role = "input" if x == 0 else "output" if x == len(counts) else f"hidden {x}"
        colour = {"input": "silver", "output": "C1"}.get(role, "C0")
        panel.scatter([x] * len(heights), heights, 260, colour, edgecolors="black", zorder=3)
        if size > _MOST_DRAWN:
            panel.scatter([x] * 3, [-0.3, 0, 0.3], 8, "black", zorder=3)
        panel.text(x, 5.3, f"{role}\n{size:,}", ha="center", fontweight="bold")
    for x, count in enumerate(counts):
        links = [[(x, a), (x + 1, b)] for a in columns[x] for b in columns[x + 1]]
        panel.add_collection(LineCollection(links, colors="grey", linewidths=0.4))
        panel.text(x + 0.5, -5.1, f"{int(count):,}\nparameters", ha="center", va="top")
    panel.set(xlim=(-0.4, len(counts) + 0.4), ylim=(-6.2, 6.6))
    panel.set_axis_off()
    return figure


def _heights(size: int) -> np.ndarray:
    if size > _MOST_DRAWN:  # leave a gap for the dots
        return np.array([-4.5, -3.5, -2.5, -1.5, 1.5, 2.5, 3.5, 4.5])
    return np.arange(size) - (size - 1) / 2
