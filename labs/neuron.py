"""See what a weight, a bias and an activation each do.

A neuron is a dense layer with one output, and then an activation. Its weight
sets how steeply it switches on, and its bias sets where.

Stacking layers without an activation gains nothing: a line of a line is a line.
"""

from collections.abc import Callable
from itertools import pairwise

import click
import numpy as np

from dense_forward import dense_forward
from labs.common import options, plots
from relu import relu  # with --activation relu
from sigmoid import sigmoid  # with --activation sigmoid, the default

Activation = Callable[[np.ndarray], np.ndarray]
ACTIVATIONS: dict[str, Activation] = {"sigmoid": sigmoid, "relu": relu}
X = np.linspace(-6, 6, 1201)[:, None]  # a batch of samples, each one number


def neuron(weight: float, bias: float, activation: Activation) -> np.ndarray:
    return activation(dense_forward(X, np.array([[weight]]), np.array([bias])))[:, 0]


def one_neuron(name: str, weights: list[float], biases: list[float]) -> None:
    title = f"One neuron: {name}(weight * x + bias)"
    figure, (left, right) = plots.panels(title, 1, 2, size=(10, 4))
    print(f"{title}\n\n  weight    bias   steepest slope   switches at x")
    settings = [(left, weight, 0.0) for weight in weights] + [(right, 1.0, b) for b in biases]
    for panel, weight, bias in settings:
        y = neuron(weight, bias, ACTIVATIONS[name])
        slope = max(np.gradient(y, X[:, 0]), key=abs)
        switch = f"{0 - bias / weight:.2f}" if weight else "never"  # where the sum passes 0
        print(f"{weight:8g}{bias:8g}{slope:17.2f}{switch:>16}")
        panel.plot(X, y, label=f"weight {weight:g}" if panel is left else f"bias {bias:g}")
    left.set(title="The weight steepens it (bias 0)")
    right.set(title="The bias shifts it (weight 1)")
    for panel in (left, right):
        panel.set(xlabel="x", ylabel="output")
        panel.grid(alpha=0.3)
        panel.legend()
    print()
    plots.save(figure, "neuron")


def stacked_layers(name: str, rng: np.random.Generator) -> None:
    figure, panels = plots.panels("The same three layers", 1, 2, size=(10, 4))
    first, second, third = (
        (rng.normal(0, 3, shape), rng.normal(0, 6, shape[1])) for shape in pairwise([1, 8, 8, 1])
    )
    print("\nThree layers of 8, 8 and 1 neurons: their furthest gap from a straight line\n")
    choices: dict[str, Activation] = {"no activation": lambda z: z, name: ACTIVATIONS[name]}
    for panel, (label, between) in zip(panels, choices.items(), strict=True):
        hidden = between(dense_forward(between(dense_forward(X, *first)), *second))
        y = dense_forward(hidden, *third)[:, 0]
        line = np.polyval(np.polyfit(X[:, 0], y, deg=1), X[:, 0])
        print(f"  with {label:15}{np.abs(y - line).max():10.4f}")
        panel.plot(X, y, linewidth=4, color="C1", label="the network")
        panel.plot(X, line, "--", color="black", label="the nearest straight line")
        panel.set(title=f"With {label} between them", xlabel="x", ylabel="output")
        panel.legend()
    print("\nAs 2(3x + 1) + 4 is just 6x + 6, two layers with nothing between are one.")
    print("Only an activation lets a network bend.\n")
    plots.save(figure, "neuron_stack")


@options.lab("neuron")
@click.option(
    "--activation", type=click.Choice(list(ACTIVATIONS)), default="sigmoid", help="What bends it."
)
@options.numbers("--weights", "0.5,1,4", -20.0, 20, "The weights to draw.")
@options.numbers("--biases", "-3,0,3", -5.0, 5, "The biases to draw.")
@options.seed
def main(activation: str, weights: list[float], biases: list[float], seed: int) -> None:
    """Draw one neuron, then a stack of layers with and without an activation."""
    one_neuron(activation, weights, biases)
    stacked_layers(activation, np.random.default_rng(seed))


if __name__ == "__main__":
    main()
