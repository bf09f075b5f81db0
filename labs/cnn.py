"""Train a convolutional network on clothes, and see its filters.

Two stages of convolution, batch norm, pooling and ReLU turn 28 x 28 pixels
into 5 x 5 places of 64 features. Dropout and a dense layer then name the
clothes. It has far fewer parameters than the fashion lab's network, and does
better, because what a filter learns in one place serves in every other.

Things to try:

    kata lab cnn --full           twelve times the data
    kata lab cnn --dropout 0      a wider gap between training and test
    kata lab cnn --filters 4,8
"""

import math
import time
from pathlib import Path

import numpy as np

from accuracy import accuracy
from adam import adam_update
from batch_norm import batch_norm_inference, batch_norm_training
from batch_norm_backward import batch_norm_backward
from conv2d import conv2d
from conv2d_backward import conv2d_backward
from dense_backward import dense_backward
from dense_forward import dense_forward
from dropout import dropout
from flatten import flatten
from labs.common import classifier_plots, fashion_mnist, forecast, options, plots, progress
from labs.common.optimizers import Optimizer, adam_rule
from learning_rate_decay import decayed_learning_rate
from max_pool import max_pool2d
from max_pool_backward import max_pool2d_backward
from minibatches import minibatches
from nnkata.errors import KataError
from relu import relu, relu_backward
from softmax import softmax
from softmax_cross_entropy import softmax_cross_entropy


class Network:
    """For each stage a kernel, gamma and beta; and then the dense layer's weights and bias."""

    def __init__(self, filters: list[int], rate: float, rng: np.random.Generator) -> None:
        def random(*shape: int) -> np.ndarray:
            return 0.02 * rng.standard_normal(shape)  # so small that only learning shapes a filter

        first, second = filters
        params = [random(5, 5, 1, first), np.ones(first), np.zeros(first)]
        params += [random(3, 3, first, second), np.ones(second), np.zeros(second)]
        params += [random(5 * 5 * second, 10), np.zeros(10)]
        self.optimizer = Optimizer(adam_rule(adam_update), [p.astype(np.float32) for p in params])
        self.moving = [[np.zeros(n, np.float32), np.ones(n, np.float32)] for n in filters]
        self.rate, self.rng = rate, rng

    def stage(self, number: int) -> list[np.ndarray]:
        return self.optimizer.params[3 * number : 3 * number + 3]

    def responses(self, x: np.ndarray, number: int) -> np.ndarray:
        """What one stage's filters find, once training is over."""
        kernel, gamma, beta = self.stage(number)
        found = conv2d(x, kernel, np.zeros_like(beta))  # beta does the work of a bias
        mean, variance = self.moving[number]
        return batch_norm_inference(found, gamma, beta, mean, variance)

    def probabilities(self, x: np.ndarray) -> np.ndarray:
        for number in range(2):
            x = relu(flatten(pooled := max_pool2d(self.responses(x, number)))).reshape(pooled.shape)
        return softmax(dense_forward(flatten(x), *self.optimizer.params[-2:]))

    @np.errstate(all="ignore")
    def learn_from(self, x: np.ndarray, labels: np.ndarray, learning_rate: float) -> float:
        """One step: forwards, keeping what each backward pass will need, and then back."""
        kept = []
        for number in range(2):
            kernel, gamma, beta = self.stage(number)
            found = conv2d(x, kernel, np.zeros_like(beta))
            mean, variance = self.moving[number]
            normal, *self.moving[number] = batch_norm_training(
                found, gamma, beta, mean, variance, 0.9
            )
            pooled = max_pool2d(normal)
            kept.append((x, found, normal, pooled))
            x = relu(flatten(pooled)).reshape(pooled.shape)
        weights, bias = self.optimizer.params[-2:]
        features = flatten(x)
        draws = self.rng.random(features.shape)
        dropped = dropout(features, draws, self.rate, training=True)
        loss, grad = softmax_cross_entropy(labels, dense_forward(dropped, weights, bias))
        if not math.isfinite(loss):
            raise KataError("The loss has blown up. Try a smaller --learning-rate.")

        grad, *grads = dense_backward(dropped, weights, grad)
        grad = dropout(grad, draws, self.rate, training=True)  # dropout is its own backward pass
        for number in (1, 0):
            kernel, gamma, _ = self.stage(number)
            x, found, normal, pooled = kept[number]
            grad = relu_backward(flatten(pooled), flatten(grad)).reshape(pooled.shape)
            grad = max_pool2d_backward(normal, grad)
            grad, grad_gamma, grad_beta = batch_norm_backward(found, gamma, grad)
            grad, grad_kernel, _ = conv2d_backward(x, kernel, grad)
            grads = [grad_kernel, grad_gamma, grad_beta, *grads]
        self.optimizer.step(grads, learning_rate)
        return float(loss)


@options.lab("cnn")
@options.numbers("--filters", "16,64", 1, 128, "How many filters each of the two stages has.")
@options.number("--dropout", 0.3, 0.0, 0.9, "The share of the features that training drops.")
@options.learning_rate(0.005, "The first step's size.")
@options.epochs(4)
@options.number("--batch-size", 64, 1, 1024, "Images in each step.")
@options.seed
@options.data
@options.full
def main(
    filters: list[int],
    dropout: float,
    learning_rate: float,
    epochs: int,
    batch_size: int,
    seed: int,
    data: Path | None,
    full: bool,
) -> None:
    """Train a convolutional network on Fashion-MNIST, by default on the sample."""
    if len(filters) != 2:
        raise KataError("--filters takes two numbers, as in --filters 16,64.")
    train, test = fashion_mnist.load(data, full)
    x_train, x_test = train.images[..., None] / 255, test.images[..., None] / 255  # one channel

    rng = np.random.default_rng(seed)
    network, spare = Network(filters, dropout, rng), Network(filters, 0, np.random.default_rng(0))
    print(f"{sum(param.size for param in network.optimizer.params):,} parameters\n")
    all_steps = epochs * math.ceil(len(x_train) / batch_size)
    test_batches = np.array_split(x_test, math.ceil(len(x_test) / 250))
    forecast.tell(
        (lambda n: spare.learn_from(x_train[:n], train.labels[:n], 0), batch_size, all_steps),
        (lambda n: spare.probabilities(x_test[:n]), 250, epochs * len(test_batches)),
    )

    print("epoch   train loss   test accuracy   seconds")
    for epoch in range(1, epochs + 1):
        losses, began = [], time.perf_counter()
        batches = minibatches(x_train, train.labels, batch_size, rng.permutation(len(x_train)))
        for x, labels in progress.bar(batches, f"{epoch:5}"):
            rate = decayed_learning_rate(learning_rate, network.optimizer.steps, all_steps, 0.1)
            losses.append(network.learn_from(x, labels, rate))
        probabilities = np.concatenate([network.probabilities(x) for x in test_batches])
        score, seconds = float(accuracy(test.labels, probabilities)), time.perf_counter() - began
        print(f"{epoch:5}{np.mean(losses):13.4f}{score:16.1%}{seconds:10.1f}", flush=True)

    print(f"\nTest accuracy: {score:.1%}")
    print("`kata lab fashion` trains a dense network on the same images.\n")
    kernel, responses = network.stage(0)[0], network.responses(x_test[:3], 0)
    plots.save(classifier_plots.filters(kernel, test.images[:3], responses), "cnn_filters")
    choices = probabilities.argmax(axis=1)
    plots.save(classifier_plots.confusion_matrix(test.labels, choices), "cnn_confusion")


if __name__ == "__main__":
    main()
