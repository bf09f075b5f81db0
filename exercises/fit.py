"""The training loop: put the pieces together, and a network learns.

An epoch is one pass over the data. Each has its own shuffle, and each batch
starts from the layers that the batch before it left:

    for each order in orders:
        for each minibatch in that order, the short last one included:
            get the batch's loss and gradients, by backpropagation
            move every weight and bias one step of plain gradient descent

An epoch's loss is the one that Keras prints. It uses each batch's loss from
before that batch's step, and weights it by the batch's size, so that every
sample counts once (many textbooks take the plain mean of the batches):

    epoch's loss = sum of (batch's loss * samples in the batch) / all samples

Any axis may have size 1. Leave the arguments unchanged, the lists included.

In Keras: `model.fit(x, labels, batch_size, epochs)`, with `optimizers.SGD`.
"""

import numpy as np

from backprop import backprop
from gradient_descent import gradient_descent_step
from minibatches import minibatches


def fit(
    x: np.ndarray,
    labels: np.ndarray,
    layers: list[tuple[np.ndarray, np.ndarray]],
    orders: list[np.ndarray],
    batch_size: int,
    learning_rate: float,
) -> tuple[list[tuple[np.ndarray, np.ndarray]], list[float]]:
    """Return (layers, losses): the trained layers, and one loss for each epoch.

    x: (samples, inputs)    labels: (samples,) integers
    layers: one or more (weights, bias), as for backprop
    orders: one or more permutations, each of the rows of x as it is given

    >>> start, orders = [(np.zeros((2, 2)), np.zeros(2))], [np.array([1, 0])] * 3
    >>> layers, losses = fit(np.eye(2), np.array([0, 1]), start, orders, 2, 1.0)
    >>> np.round(losses, 3)
    array([0.693, 0.474, 0.348])
    """
    raise NotImplementedError
