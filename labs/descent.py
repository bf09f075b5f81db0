"""Watch gradient descent at four step sizes, then race optimizers.

A loss of one or two parameters can be drawn, with the path that training takes
over it. The slopes come from your numerical_gradient, so you can change `curve`
or `valley` without doing any calculus.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from adadelta import adadelta_update
from adagrad import adagrad_update
from adam import adam_update
from gradient_descent import gradient_descent_step
from labs.common import optimizers, options, plots
from learning_rate_decay import decayed_learning_rate
from momentum import momentum_update
from numerical_gradient import numerical_gradient
from rmsprop import rmsprop_update

RULES = optimizers.rules(
    gradient_descent_step,
    momentum_update,
    adagrad_update,
    rmsprop_update,
    adadelta_update,
    adam_update,
)

Schedule = Callable[[int], float]  # from a step's number to its learning rate
SCHEDULES: dict[str, tuple[str, Schedule]] = {
    "too small": ("0.02", lambda step: 0.02),
    "right": ("0.35", lambda step: 0.35),
    "overshooting": ("1.02", lambda step: 1.02),
    "decaying": ("1.02 x 0.9^step", lambda step: decayed_learning_rate(1.02, step, 1, 0.9)),
}
START = [-4.0, 1.5]  # in the valley
# The race is no ranking: other learning rates, or another loss, give another winner.
RATES = {"sgd": 0.1, "momentum": 0.1, "adagrad": 1, "rmsprop": 0.1, "adadelta": 80, "adam": 0.2}


def curve(w: np.ndarray) -> Any:
    return w[0] ** 2


def valley(w: np.ndarray) -> Any:
    """Five times as steep across as along. The steep way limits the learning rate."""
    return 0.2 * w[0] ** 2 + w[1] ** 2


def descend(loss: Any, start: list[float], rule: str, rate: Schedule, steps: int) -> np.ndarray:
    """Every point on the way, as an array of (parameters, steps + 1)."""
    optimizer = optimizers.Optimizer(RULES[rule], [np.array(start)])
    path = [optimizer.params[0]]
    for step in range(steps):
        optimizer.step([numerical_gradient(loss, path[-1])], rate(step))
        path.append(optimizer.params[0])
    return np.transpose(path)


def draw_path(panel: Any, x: np.ndarray, y: np.ndarray, colour: str) -> None:
    panel.plot(x, y, ".-", color=colour, linewidth=1)
    panel.plot(x[0], y[0], "o", color="black", label="start")
    panel.plot(x[-1], y[-1], "X", color=colour, markersize=11, markeredgecolor="black", label="end")


def draw_valley(panel: Any) -> None:
    grid = np.array(np.meshgrid(np.linspace(-5, 3, 100), np.linspace(-4, 4, 100)))
    levels = np.linspace(0.3, 4.5, 11) ** 2
    panel.contour(*grid, valley(grid), levels, colors="silver", linewidths=0.7)
    panel.plot(0, 0, "+", color="black", markersize=16, label="minimum")
    panel.set(xlim=(-5, 3), ylim=(-4, 4), xlabel="w[0]", ylabel="w[1]")


def compare_step_sizes(steps: int) -> None:
    title = f"{steps} steps of gradient descent: on a curve, and on a valley seen from above"
    figure, panels = plots.panels(title, 2, 4, size=(13, 7))
    print(f"{f'Loss after {steps} steps':22}{'learning rate':18}{'curve':>12}{'valley':>12}")
    print(f"{'  at the start':40}{curve(np.array([-2.0])):12.3g}{valley(np.array(START)):12.3g}")
    for i, (name, (rate, schedule)) in enumerate(SCHEDULES.items()):
        on_curve = descend(curve, [-2.0], "sgd", schedule, steps)
        on_valley = descend(valley, START, "sgd", schedule, steps)
        print(f"  {name:20}{rate:18}{curve(on_curve)[-1]:12.3g}{valley(on_valley)[-1]:12.3g}")

        above, below, w = panels[i], panels[i + 4], np.linspace(-4, 4, 100)
        above.plot(w, curve(w[None]), color="silver")
        draw_path(above, on_curve[0], curve(on_curve), f"C{i}")
        above.set(title=f"{name}: {rate}", xlim=(-4, 4), ylim=(-1, 16), xlabel="w", ylabel="loss")
        draw_valley(below)
        draw_path(below, on_valley[0], on_valley[1], f"C{i}")
    panels[0].legend()
    panels[4].legend()
    print()
    plots.save(figure, "descent_steps")


def constant(rate: float) -> Schedule:
    return lambda step: rate


def race(steps: int) -> None:
    paths, panels = plots.panels(f"{steps} steps of each optimizer", 2, 3, size=(11, 7.5))
    curves, (losses,) = plots.panels("The race down the valley", 1, 1, size=(8, 4.5))
    print(f"\n{'The race':12}{'learning rate':>15}{'first below 0.01':>19}{'final loss':>14}")
    for i, (name, rate) in enumerate(RATES.items()):
        path = descend(valley, START, name, constant(rate), steps)
        arrived = np.flatnonzero(valley(path) < 0.01)
        arrival = f"step {arrived[0]}" if len(arrived) else "not yet"
        print(f"  {name:10}{rate:15g}{arrival:>19}{valley(path)[-1]:14.1e}")

        draw_valley(panels[i])
        draw_path(panels[i], path[0], path[1], f"C{i}")
        panels[i].set(title=f"{name}, learning rate {rate:g}", ylim=(-2, 2.5))
        losses.semilogy(valley(path), label=name)
    losses.axhline(0.01, color="black", linestyle=":", label="finishing line")
    losses.set(xlabel="step", ylabel="loss", ylim=(1e-7, 20))
    curves.legend(loc="outside right center")
    panels[0].legend()
    print("\nOther learning rates give another winner: change RATES in labs/descent.py.\n")
    plots.save(paths, "descent_paths")
    plots.save(curves, "descent_race")


@options.lab("descent")
@options.number("--steps", 15, 1, 200, "Steps at each of the four step sizes.")
@options.number("--race-steps", 100, 1, 2000, "Steps for each optimizer in the race.")
def main(steps: int, race_steps: int) -> None:
    """Draw gradient descent on a curve and in a valley, then race all six optimizers."""
    compare_step_sizes(steps)
    race(race_steps)


if __name__ == "__main__":
    main()
