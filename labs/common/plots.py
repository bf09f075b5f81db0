"""Making and saving figures. They never pass through pyplot, so no window opens."""

from pathlib import Path
from typing import Any

from matplotlib.figure import Figure


def panels(title: str, rows: int, columns: int, size: tuple[float, float]) -> tuple[Figure, Any]:
    """A figure, `size` inches across and down, and a flat array of its panels."""
    figure = Figure(figsize=size, layout="constrained")
    figure.suptitle(title, fontweight="bold")
    return figure, figure.subplots(rows, columns, squeeze=False).ravel()


def save(figure: Figure, name: str) -> None:
    path = Path("plots", f"{name}.png")
    path.parent.mkdir(exist_ok=True)
    figure.savefig(path, dpi=110)
    print(f"Saved {path.as_posix()}")
