"""Write the same classifier in Keras, and see that yours matches.

Both start from the same weights and see the same batches, so if Keras does
what you wrote, the two learning curves lie on top of each other.

The optimizer is plain gradient descent, as in your `fit`. People more often
write optimizer="adam", but Adam has two right forms, which drift apart.
"""

import math
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator

from accuracy import accuracy
from fit import fit
from flatten import flatten
from glorot import glorot_uniform
from labs.common import fashion_mnist, forecast, options, plots
from min_max_scale import min_max_scale
from network_forward import network_forward
from nnkata import tf
from nnkata.errors import KataError


def build(keras: Any, hidden: list[int], learning_rate: float) -> Any:
    """The model as people write it. Each comment names the exercises that a line replaces."""
    model = keras.Sequential(
        [
            keras.Input((28, 28)),
            keras.layers.Rescaling(1 / 255),  # min_max_scale
            keras.layers.Flatten(),  # flatten
            *[keras.layers.Dense(n, activation="relu") for n in hidden],  # dense_forward, relu
            keras.layers.Dense(10, activation="softmax"),  # dense_forward, softmax
        ]
    )  # network_forward; and each Dense draws its first weights as glorot does
    model.compile(
        optimizer=keras.optimizers.SGD(learning_rate),  # gradient_descent
        loss="sparse_categorical_crossentropy",  # sparse_cross_entropy
        metrics=["accuracy"],  # accuracy
    )
    model.summary(line_length=76, print_fn=print_in_ascii)  # model_summary, param_count
    return model


def train_keras(model: Any, images: np.ndarray, labels: np.ndarray, batch_size: int) -> float:
    """One epoch. Usually you would give `fit` all the epochs, and let it shuffle."""
    run = model.fit(images, labels, batch_size, shuffle=False, verbose=0)  # minibatches, backprop
    return float(run.history["loss"][0])  # fit


def print_in_ascii(table: str) -> None:
    lines = dict.fromkeys([0x2500, 0x2501], "-") | dict.fromkeys([0x2502, 0x2503], "|")
    print("".join(c if c.isascii() else "+" for c in table.translate(lines)))


def plot(yours: list[float], theirs: list[float]) -> None:
    figure, (panel,) = plots.panels("The same weights and the same batches", 1, 1, size=(7, 4.5))
    epochs = range(1, len(yours) + 1)
    panel.plot(epochs, theirs, "o-", color="C1", linewidth=5, markersize=11, label="Keras")
    panel.plot(epochs, yours, ".--", color="black", label="your fit")
    panel.set(xlabel="epoch", ylabel="training loss (cross-entropy)")
    panel.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    panel.grid(alpha=0.3)
    panel.legend()
    plots.save(figure, "keras_curves")


@options.lab("keras")
@options.hidden
@options.learning_rate(0.05)
@options.epochs(5)
@options.batch_size
@options.seed
@options.data
@options.full
def main(
    hidden: list[int],
    learning_rate: float,
    epochs: int,
    batch_size: int,
    seed: int,
    data: Path | None,
    full: bool,
) -> None:
    """Train one classifier twice: with your functions, and with Keras. Needs TensorFlow."""
    keras = tf.keras  # in a script of your own: import keras
    train, test = fashion_mnist.load(data, full)
    x_train, x_test = (flatten(min_max_scale(each.images, 0, 255)) for each in (train, test))
    print()
    model = build(keras, hidden, learning_rate)

    # Keras stores each layer's weights and bias in the same shapes as you do.
    rng = np.random.default_rng(seed)
    shapes = pairwise([784, *hidden, 10])
    layers = [(glorot_uniform(rng.random(shape)), np.zeros(shape[1])) for shape in shapes]
    model.set_weights([array for layer in layers for array in layer])

    def step(n: int) -> object:
        return fit(x_train[:n], train.labels[:n], layers, [np.arange(len(x_train[:n]))], n, 0.0)

    forecast.tell((step, batch_size, epochs * math.ceil(len(x_train) / batch_size)))
    print("epoch   your loss   Keras's loss   difference")
    yours, theirs = [], []
    for epoch in range(1, epochs + 1):
        order = rng.permutation(len(x_train))
        with np.errstate(all="ignore"):
            layers, losses = fit(x_train, train.labels, layers, [order], batch_size, learning_rate)
        yours.append(float(losses[0]))
        theirs.append(train_keras(model, train.images[order], train.labels[order], batch_size))
        gap = abs(yours[-1] - theirs[-1])
        if not math.isfinite(gap):
            raise KataError("The loss has blown up. Try a smaller --learning-rate.")
        print(f"{epoch:5}{yours[-1]:12.4f}{theirs[-1]:15.4f}{gap:13.1e}", flush=True)

    your_accuracy = float(accuracy(test.labels, network_forward(x_test, layers)))
    _, their_accuracy = model.evaluate(test.images, test.labels, verbose=0)
    print(f"\nTest accuracy: yours {your_accuracy:.1%}, Keras's {their_accuracy:.1%}")
    print("Keras keeps about 7 digits (float32), and training magnifies tiny differences.")
    print("labs/keras.py names the exercises that each line of Keras replaces.\n")
    plot(yours, theirs)


if __name__ == "__main__":
    main()
