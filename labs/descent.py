"""Watch gradient descent at four step sizes, then race optimizers.

A loss of one or two parameters can be drawn, with the path that training takes
over it. The slopes come from your numerical_gradient, so you can change `curve`,
`valley` or `narrow_valley` without doing any calculus.

In the race, sgd is plain gradient descent. It zigzags across the narrow valley
and crawls along it. Momentum has the same learning rate, but damps the zigzag
and arrives sooner. Set MOMENTUM to 0.9 to see it overshoot instead.
"""

from collections.abc import Callable
from typing import Any

import click
import numpy as np

from adadelta import adadelta_update  # with --optimizers adadelta
from adagrad import adagrad_update  # with --optimizers adagrad
from adam import adam_update  # with --optimizers adam, a default
from gradient_descent import gradient_descent_step
from labs.common import optimizers, options, plots
from learning_rate_decay import decayed_learning_rate
from momentum import momentum_update  # with --optimizers momentum, a default
from numerical_gradient import numerical_gradient
from rmsprop import rmsprop_update  # with --optimizers rmsprop, a default

RULES = optimizers.rules(
    gradient_descent_step,
    momentum_update,
    adagrad_update,
    rmsprop_update,
    adadelta_update,
    adam_update,
)
MOMENTUM = 0.6  # the usual 0.9 keeps too much speed for so short a valley
RULES["momentum"] = optimizers.Rule(
    lambda param, grad, state, t, rate: momentum_update(param, grad, state[0], rate, MOMENTUM), (0,)
)

Schedule = Callable[[int], float]  # from a step's number to its learning rate
SCHEDULES: dict[str, tuple[str, Schedule]] = {
    "too small": ("0.02", lambda step: 0.02),
    "right": ("0.35", lambda step: 0.35),
    "overshooting": ("1.02", lambda step: 1.02),
    "decaying": ("1.02 x 0.9^step", lambda step: decayed_learning_rate(1.02, step, 1, 0.9)),
}
START = [-4.0, 1.5]  # in either valley
# The race is no ranking: other learning rates, or another loss, give another winner.
RATES = {"sgd": 0.98, "momentum": 0.98, "adagrad": 1, "rmsprop": 0.1, "adadelta": 80, "adam": 0.2}


def curve(w: np.ndarray) -> Any:
    return w[0] ** 2


def valley(w: np.ndarray) -> Any:
    """Five times as steep across as along. The steep way limits the learning rate."""
    return 0.2 * w[0] ** 2 + w[1] ** 2


def narrow_valley(w: np.ndarray) -> Any:
    """A hundred times as steep across as along. Above a learning rate of 1, sgd blows up."""
    return 0.01 * w[0] ** 2 + w[1] ** 2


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


def draw_valley(panel: Any, loss: Any) -> None:
    grid = np.array(np.meshgrid(np.linspace(-5, 3, 100), np.linspace(-4, 4, 100)))
    levels = np.linspace(0.3, 4.5, 11) ** 2
    panel.contour(*grid, loss(grid), levels, colors="silver", linewidths=0.7)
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
        draw_valley(below, valley)
        draw_path(below, on_valley[0], on_valley[1], f"C{i}")
    panels[0].legend()
    panels[4].legend()
    print()
    plots.save(figure, "descent_steps")


def constant(rate: float) -> Schedule:
    return lambda step: rate


def race(names: list[str], steps: int) -> None:
    columns = min(len(names), 2)
    rows = (len(names) + 1) // 2
    title = f"{steps} steps of each optimizer, in a narrow valley"
    paths, panels = plots.panels(title, rows, columns, size=(6 * columns, 0.5 + 3.5 * rows))
    curves, (losses,) = plots.panels("The race down the narrow valley", 1, 1, size=(8, 4.5))
    print(
        f"\n{'The race':12}{'learning rate':>15}{'travel across':>16}"
        f"{'first below 0.01':>19}{'final loss':>14}"
    )
    for i, name in enumerate(names):
        rate = RATES[name]
        path = descend(narrow_valley, START, name, constant(rate), steps)
        heights = narrow_valley(path)
        across = np.abs(np.diff(path[1])).sum()  # the more zigzag, the further
        arrived = np.flatnonzero(heights < 0.01)
        arrival = f"step {arrived[0]}" if len(arrived) else "not yet"
        print(f"  {name:10}{rate:15g}{across:16.1f}{arrival:>19}{heights[-1]:14.1e}")

        draw_valley(panels[i], narrow_valley)
        draw_path(panels[i], path[0], path[1], f"C{i}")
        label = f"momentum {MOMENTUM:g}" if name == "momentum" else name
        panels[i].set(title=f"{label}, learning rate {rate:g}", xlim=(-4.5, 1), ylim=(-2, 2))
        losses.semilogy(heights, label=name)
    for panel in panels[len(names) :]:
        panel.set_axis_off()
    losses.axhline(0.01, color="black", linestyle=":", label="finishing line")
    losses.set(xlabel="step", ylabel="loss", ylim=(1e-7, 20))
    curves.legend(loc="outside right center")
    panels[0].legend()
    print("\nsgd is plain descent. The travel across the valley measures the zigzag.")
    if "rmsprop" in names:
        print("Near the bottom, even a right rmsprop divides by a tiny v and may jump out.")
    print("In the plots of a valley, each grey ring joins points of equal loss.")
    print("Other learning rates give another winner: change RATES in labs/descent.py.\n")
    plots.save(paths, "descent_paths")
    plots.save(curves, "descent_race")


def optimizer_names(context: click.Context, option: click.Parameter, text: str) -> list[str]:
    names = text.split(",")
    for name in names:
        if name not in RATES:
            raise click.BadParameter(f"{name!a} is not one of {', '.join(RATES)}.")
    return list(dict.fromkeys(names))


@options.lab("descent")
@options.number("--steps", 15, 1, 200, "Steps at each of the four step sizes.")
@options.number("--race-steps", 100, 1, 2000, "Steps for each optimizer in the race.")
@click.option(
    "--optimizers",
    "names",
    default="sgd,momentum,rmsprop,adam",
    metavar="NAME,NAME",
    callback=optimizer_names,
    help="Who races. There are also adagrad and adadelta.",
)
def main(steps: int, race_steps: int, names: list[str]) -> None:
    """Draw gradient descent on a curve and in a valley, then race optimizers."""
    compare_step_sizes(steps)
    race(names, race_steps)


if __name__ == "__main__":
    main()
