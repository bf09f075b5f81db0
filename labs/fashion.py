"""Train a real classifier of clothes, on your own functions.

The network is 784-128-64-10: 28 x 28 pixels in, and a score for each of ten
kinds of clothing out. Every number that it learns passes through your code.
The loop is that of your fit, written out so that it can use any optimizer.

Things to try:

    kata lab fashion --epochs 30         the test loss turns upwards: overfitting
    kata lab fashion --full              twelve times the data
    kata lab fashion --hidden 784,784    eleven times the parameters
    kata lab fashion --optimizer sgd
"""

import math
import time
from itertools import pairwise
from pathlib import Path

import click
import numpy as np

from accuracy import accuracy
from adadelta import adadelta_update  # with --optimizer adadelta
from adagrad import adagrad_update  # with --optimizer adagrad
from adam import adam_update  # with --optimizer adam, the default
from backprop import backprop
from flatten import flatten
from glorot import glorot_uniform
from gradient_descent import gradient_descent_step  # with --optimizer sgd
from labs.common import (
    classifier_plots,
    fashion_mnist,
    forecast,
    optimizers,
    options,
    plots,
    progress,
)
from learning_rate_decay import decayed_learning_rate
from min_max_scale import min_max_scale
from minibatches import minibatches
from momentum import momentum_update  # with --optimizer momentum
from network_forward import network_forward, predict
from nnkata.errors import KataError
from param_count import param_count
from rmsprop import rmsprop_update  # with --optimizer rmsprop
from sparse_cross_entropy import sparse_cross_entropy

RULES = optimizers.rules(
    gradient_descent_step,
    momentum_update,
    adagrad_update,
    rmsprop_update,
    adadelta_update,
    adam_update,
)
# Each optimizer scales its steps in its own way, so each needs its own learning rate.
RATES = {"sgd": 0.1, "momentum": 0.02, "adagrad": 0.1, "rmsprop": 1e-3, "adadelta": 1, "adam": 1e-3}

Layers = list[tuple[np.ndarray, np.ndarray]]


def prepare(images: np.ndarray) -> np.ndarray:
    """One row for each image, from 0 to 1. Like Keras we use float32, which is faster."""
    return np.asarray(flatten(min_max_scale(images, 0, 255)), np.float32)


def start(sizes: list[int], rng: np.random.Generator) -> list[np.ndarray]:
    """The first layer's weights, its bias, the second layer's weights, and so on."""
    params = []
    for inputs, outputs in pairwise(sizes):
        params += [glorot_uniform(rng.random((inputs, outputs))), np.zeros(outputs)]
    return [param.astype(np.float32) for param in params]


def paired(params: list[np.ndarray]) -> Layers:
    return list(zip(params[0::2], params[1::2], strict=True))


def stop_unless_finite(values: float | np.ndarray) -> None:
    if not np.isfinite(values).all():
        raise KataError("The loss has blown up. Try a smaller --learning-rate.")


@np.errstate(all="ignore")
def learn_from(x: np.ndarray, labels: np.ndarray, model: optimizers.Optimizer, rate: float) -> None:
    """One step: backprop says which way is uphill, and the optimizer goes the other."""
    loss, grads = backprop(x, labels, paired(model.params))
    stop_unless_finite(loss)
    model.step([grad for pair in grads for grad in pair], rate)


@np.errstate(all="ignore")
def score(x: np.ndarray, labels: np.ndarray, layers: Layers) -> list[float]:
    probabilities = network_forward(x, layers)
    stop_unless_finite(probabilities)
    return [float(measure(labels, probabilities)) for measure in (sparse_cross_entropy, accuracy)]


@options.lab("fashion")
@options.hidden
@click.option("--optimizer", type=click.Choice(list(RULES)), default="adam", help="How to step.")
@options.learning_rate(None, "The first step's size; by default, one to suit the optimizer.")
@options.number("--decay", 0.2, 1e-9, 1, "The share of the learning rate left at the end.")
@options.epochs(5)
@options.batch_size
@options.seed
@options.data
@options.full
def main(
    hidden: list[int],
    optimizer: str,
    learning_rate: float | None,
    decay: float,
    epochs: int,
    batch_size: int,
    seed: int,
    data: Path | None,
    full: bool,
) -> None:
    """Train a classifier on Fashion-MNIST, by default on a sample that needs no download."""
    train, test = fashion_mnist.load(data, full)
    x_train, x_test = prepare(train.images), prepare(test.images)

    rng = np.random.default_rng(seed)
    sizes = [784, *hidden, 10]
    model = optimizers.Optimizer(RULES[optimizer], start(sizes, rng))
    first_rate = learning_rate or RATES[optimizer]
    all_steps = epochs * math.ceil(len(x_train) / batch_size)
    print(f"{'-'.join(map(str, sizes))}: {int(param_count(sizes)):,} parameters")
    print(f"{optimizer} from a learning rate of {first_rate:g}, in batches of {batch_size}\n")

    spare = optimizers.Optimizer(RULES[optimizer], list(model.params))
    forecast.tell(
        (lambda n: learn_from(x_train[:n], train.labels[:n], spare, 0), batch_size, all_steps),
        (
            lambda n: score(x_test[:n], test.labels[:n], paired(spare.params)),
            len(x_train) + len(x_test),
            epochs,
        ),
    )
    print("This lab has its own loop, for any optimizer. `kata lab keras` runs your fit.")
    print("Test images are kept out of training, to show how it does on unseen clothes.")
    print("It does a little worse on those. Steps are noisy, so an epoch can dip.\n")
    print("epoch   train loss   train accuracy   test loss   test accuracy   seconds")
    history, seconds = [], []
    for epoch in range(1, epochs + 1):
        began = time.perf_counter()
        batches = minibatches(x_train, train.labels, batch_size, rng.permutation(len(x_train)))
        for x, labels in progress.bar(batches, f"{epoch:5}"):
            # Shorter steps towards the end let the network settle, instead of jittering.
            rate = decayed_learning_rate(first_rate, model.steps, all_steps, decay)
            learn_from(x, labels, model, rate)
        seconds.append(time.perf_counter() - began)

        # The test images took no part in training, so they show what was really learned.
        layers = paired(model.params)
        row = score(x_train, train.labels, layers) + score(x_test, test.labels, layers)
        history.append(row)
        line = f"{epoch:5}{row[0]:13.4f}{row[1]:17.1%}{row[2]:12.4f}{row[3]:16.1%}"
        print(f"{line}{seconds[-1]:10.2f}", flush=True)

    print(f"\nTest accuracy: {history[-1][3]:.1%} (guessing gets 10%)")
    print(f"Training took {np.mean(seconds):.2f} seconds per epoch.\n")

    choices, probabilities = predict(x_test, layers), network_forward(x_test, layers)
    plots.save(classifier_plots.learning_curves(history), "fashion_curves")
    plots.save(classifier_plots.confusion_matrix(test.labels, choices), "fashion_confusion")
    plots.save(classifier_plots.predictions(test, choices, probabilities), "fashion_predictions")


if __name__ == "__main__":
    main()
