"""Train one neuron to predict house prices.

One neuron with no activation is called linear regression. For that one model,
algebra gives the best weights outright, by "least squares", so we can check
where gradient descent ends up.

The houses are made up: their prices follow a known line, plus noise.

Try --raw, which skips normalization. The learning rate that worked now blows
up, and one that is small enough (1e-7) hardly moves most of the weights.
"""

import click
import numpy as np

from dense_backward import dense_backward
from dense_forward import dense_forward
from gradient_descent import gradient_descent_step
from labs.common import options, plots
from mse import mse
from mse_backward import mse_backward
from nnkata.errors import KataError
from normalization import adapt, normalize

# Each feature's mean, its spread, and what one more of it adds to the price, in thousands.
FEATURES = {
    "floor area": (120, 25, 1.6),
    "rooms": (5, 1, 12),
    "bathrooms": (2, 0.4, 20),
    "age": (50, 14, -0.9),
    "garden area": (900, 250, 0.08),
    "km to town": (10, 2.5, -7),
    "school rating": (0.6, 0.1, 110),
    "house number": (100, 25, 0),
}


def make_houses(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Return 1000 x 8 features, on very different scales, and 1000 x 1 prices."""
    means, spreads, effects = np.array(list(FEATURES.values())).T
    x = rng.normal(means, spreads, (1000, len(FEATURES)))
    return x, rng.normal(dense_forward(x, effects[:, None], np.array([40.0])), 15)


def plot(losses: list[float], lowest: float, prices: np.ndarray, predicted: np.ndarray) -> None:
    title = "One dense unit on generated house prices"
    figure, (curve, fit) = plots.panels(title, 1, 2, size=(10, 4.5))
    curve.semilogy(losses, label="your unit")
    curve.axhline(lowest, color="black", linestyle="--", label="least squares: the lowest possible")
    curve.set(xlabel="step", ylabel="mean squared error")
    fit.scatter(predicted, prices, 8, alpha=0.5, label="a house")
    fit.axline((prices.mean(),) * 2, slope=1, color="black", label="a perfect prediction")
    fit.set(xlabel="predicted price (thousands)", ylabel="price (thousands)")
    curve.legend()
    fit.legend()
    plots.save(figure, "regression")


@options.lab("regression")
@options.learning_rate(0.05)
@options.epochs(150)
@click.option("--raw", is_flag=True, help="Skip normalization.")
@options.seed
def main(learning_rate: float, epochs: int, raw: bool, seed: int) -> None:
    """Train normalization and one dense unit on generated data, beside least squares."""
    x, prices = make_houses(np.random.default_rng(seed))
    if not raw:
        x = normalize(x, *adapt(x))
    print(f"Generated data, not real: {len(x):,} houses with {len(FEATURES)} features each")
    fixed = 0 if raw else 2 * len(FEATURES) + 1  # the means, the variances and Keras's counter
    print(f"Parameters: {len(FEATURES) + 1} trainable, {fixed} non-trainable (set by the data)")
    print(f"Each row is the weight of one {'raw' if raw else 'normalized'} feature.")
    print("Least squares is the best that is possible, found by algebra.\n")

    # All the houses make one batch, so an epoch is a single step.
    weights, bias = np.zeros((len(FEATURES), 1)), np.zeros(1)
    predicted = dense_forward(x, weights, bias)
    losses = [float(mse(prices, predicted))]
    for _ in range(epochs):
        _, grad_weights, grad_bias = dense_backward(x, weights, mse_backward(prices, predicted))
        weights = gradient_descent_step(weights, grad_weights, learning_rate)
        bias = gradient_descent_step(bias, grad_bias, learning_rate)
        predicted = dense_forward(x, weights, bias)
        losses.append(float(mse(prices, predicted)))
        if losses[-1] > 1e6 * losses[0]:
            raise KataError("The loss has blown up. Try a smaller --learning-rate.")

    # The exact answer. A column of ones makes the bias into one more weight.
    best = np.linalg.lstsq(np.column_stack([x, np.ones(len(x))]), prices)[0]
    lowest = float(mse(prices, dense_forward(x, best[:-1], best[-1])))

    found = np.append(weights, bias)
    print(f"{'':18}{'your unit':>14}{'least squares':>16}")
    for name, yours, exact in zip([*FEATURES, "bias"], found, best[:, 0], strict=True):
        print(f"{name:18}{yours:14.3f}{exact:16.3f}")
    print(f"{'mean squared error':18}{losses[-1]:14.3f}{lowest:16.3f}\n")
    print(f"Largest gap to least squares: {np.abs(found - best[:, 0]).max():.1e}\n")
    plot(losses, lowest, prices, predicted)


if __name__ == "__main__":
    main()
