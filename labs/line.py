"""Watch your line close in on noisy points.

The points are made up: they follow a known line, plus noise. Your line starts
flat, at m = 0 and c = 0, and knows nothing but the points.

Try --learning-rate 0.005, which crawls, 0.23, which zigzags, and 0.3, which
blows up.
"""

from typing import Any

import numpy as np

from labs.common import options, plots
from line_fit import line_fit
from line_loss import line_loss
from line_predict import line_predict
from nnkata.errors import KataError

TRUE_M, TRUE_C = 2.0, 3.0


def make_points(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    x = np.linspace(0, 3, 40)
    return x, line_predict(x, TRUE_M, TRUE_C) + rng.normal(0, 0.5, len(x))


def draw_bowl(panel: Any, x: np.ndarray, y: np.ndarray, path: np.ndarray) -> None:
    """Each ring joins the pairs (m, c) that have the same loss, as on a map of a hill."""
    ms, cs = (np.linspace(min(p.min(), 0) - 0.5, max(p.max(), 4) + 0.5, 50) for p in path.T)
    heights = np.array([[line_loss(x, y, m, c) for m in ms] for c in cs])
    levels = heights.min() + np.ptp(heights) * np.linspace(0.04, 1, 14) ** 2
    panel.contour(ms, cs, heights, levels, colors="silver", linewidths=0.7)
    panel.plot(*path.T, ".-", linewidth=1, label="your steps")
    panel.plot(*path[0], "o", color="black", label="start")
    panel.plot(*np.polyfit(x, y, 1), "+", color="black", markersize=16, label="the lowest loss")
    panel.set(
        title="The loss is a bowl, seen from above\nEach ring joins points of equal loss",
        xlabel="m",
        ylabel="c",
    )
    panel.legend()


def plot(x: np.ndarray, y: np.ndarray, path: np.ndarray, losses: list[float]) -> None:
    figure, (fit, curve, bowl) = plots.panels("y = m x + c learns", 1, 3, size=(13, 4.5))
    fit.scatter(x, y, 14, "black", label="samples", zorder=3)
    for i, step in enumerate(milestones(len(path) - 1)):
        fit.plot(x, line_predict(x, *path[step]), color=f"C{i}", label=f"step {step}")
        curve.plot(step, losses[step], "o", color=f"C{i}", zorder=3)
    fit.set(title="Your line", xlabel="x", ylabel="y")
    fit.legend(fontsize="small")
    curve.semilogy(losses, color="grey")
    curve.set(title="Its loss", xlabel="step", ylabel="loss (logarithmic scale)")
    draw_bowl(bowl, x, y, path)
    plots.save(figure, "line")


def milestones(steps: int) -> list[int]:
    """The steps to show. Most of the change comes early."""
    return [step for step in (0, 1, 3, 10) if step < steps] + [steps]


@options.lab("line")
@options.learning_rate(0.05)
@options.number("--steps", 200, 1, 10_000, "Steps of gradient descent.")
@options.seed
def main(learning_rate: float, steps: int, seed: int) -> None:
    """Fit a line to noisy points, and draw the line, its loss and its path."""
    x, y = make_points(np.random.default_rng(seed))
    print(f"Generated data: {len(x)} points near y = {TRUE_M:g} x + {TRUE_C:g}\n")

    m, c = 0.0, 0.0
    path, losses = [(m, c)], [float(line_loss(x, y, m, c))]
    for step in range(1, steps + 1):
        # One step at a time, so that we can draw every place on the way.
        m, c = line_fit(x, y, m, c, learning_rate, 1)
        path.append((float(m), float(c)))
        losses.append(float(line_loss(x, y, m, c)))
        if losses[-1] > 1000 * losses[0]:
            raise KataError(
                f"The loss has blown up, from {losses[0]:.3g} to {losses[-1]:.3g} by step {step}.\n"
                "Each step jumps right across the bowl. Try a smaller --learning-rate."
            )

    rows = {f"step {step}": path[step] for step in milestones(steps)}
    # For a line, algebra gives the lowest loss outright, so we can see how near you came.
    rows["best possible"] = tuple(np.polyfit(x, y, 1))
    print(f"{'':14}{'m':>10}{'c':>10}{'loss':>12}")
    for name, (m, c) in rows.items():
        print(f"{name:14}{m:10.3f}{c:10.3f}{float(line_loss(x, y, m, c)):12.3f}")
    if losses[-1] > losses[0]:
        print("\nThe loss has risen. Try a smaller --learning-rate.")
    print()
    plot(x, y, np.array(path), losses)


if __name__ == "__main__":
    main()
