"""The training loop: put the pieces together, and a network learns.

This is the loop of line_fit, with a network in place of the line, and a step
for each minibatch. One pass over all the data is called an epoch. Each epoch
has its own shuffle, so `orders` holds one order for each:

    for each order in orders:
        for each minibatch in that order, the short last one included:
            get the batch's loss and gradients, by backpropagation
            move every weight and bias one step of plain gradient descent

Each batch starts from the layers that the batch before it left, also from one
epoch to the next.

To show whether training works, report one loss for each epoch. Use each batch's
loss from before that batch's step. It is a mean over the batch, so multiply it
by the batch's size to make every sample count once. If a batch of 2 samples has
a loss of 0.9, and the last batch, of 1, has 0.3:

    epoch's loss = (0.9 * 2 + 0.3 * 1) / 3 samples = 0.7

Tools: the three functions imported below, len, and Python's lists. zip walks
two lists side by side: zip([1, 2], ["a", "b"]) gives (1, "a"), then (2, "b").
gradient_descent_step takes one array, not a list or a pair, so each layer needs
it twice: once for its weights, and once for its bias.

In Keras: `model.fit(x, labels, batch_size, epochs)`, with `optimizers.SGD`. It
prints this same loss; many textbooks take the plain mean of the batches.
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
    """Return (layers, losses): the trained layers, and a list of epoch losses.

    x: (samples, inputs)    labels: (samples,) integers
    layers: one or more (weights, bias), as for backprop
    orders: one or more orders, each indexing the rows of x as it is given
    batch_size: 1 or more, even above samples
    Any axis may have size 1. Leave the arguments unchanged, the lists included.

    >>> x, labels = np.array([[1.0, 0.0], [0.0, 1.0]]), np.array([0, 1])
    >>> start = [(np.zeros((2, 2)), np.zeros(2))]
    >>> orders = [np.array([1, 0]), np.array([0, 1]), np.array([1, 0])]
    >>> layers, losses = fit(x, labels, start, orders, 2, 1.0)
    >>> [round(float(loss), 3) for loss in losses]
    [0.693, 0.474, 0.348]
    """
    losses = []
    for order in orders:
        total = 0.0
        for x_batch, labels_batch in minibatches(x, labels, batch_size, order):
            loss, grads = backprop(x_batch, labels_batch, layers)
            total += loss * len(x_batch)
            layers = [
                (
                    gradient_descent_step(weights, grad_weights, learning_rate),
                    gradient_descent_step(bias, grad_bias, learning_rate),
                )
                for (weights, bias), (grad_weights, grad_bias) in zip(layers, grads, strict=True)
            ]
        losses.append(total / len(x))
    return layers, losses
