"""The forward pass: from a batch of inputs to a whole network's predictions.

You have written all the parts of a classifier. Now chain them, so that each
layer's output is the next one's input. With three layers:

    x -> dense -> relu -> dense -> relu -> dense -> softmax -> probabilities

Every layer but the last is followed by ReLU. The last gives the logits, which
go straight into softmax, and may lie anywhere from -10,000 to 10,000. A network
of one layer has no ReLU at all.

The prediction is the class with the highest probability, counted from 0. If
several share the highest exactly, the first of them wins.

In Keras: a `Sequential` model of `Dense` layers. Its `model.predict(x)` gives
the probabilities, and `.argmax(axis=-1)` turns those into classes.
"""

import numpy as np

from dense_forward import dense_forward
from relu import relu
from softmax import softmax


def network_forward(x: np.ndarray, layers: list[tuple[np.ndarray, np.ndarray]]) -> np.ndarray:
    """Return the probabilities, (batch, classes). Any axis may have size 1.

    x: (batch, inputs)
    layers: one or more (weights, bias), in order; leave the list unchanged.

    >>> layers = [(np.eye(2), np.zeros(2)), (np.eye(2), np.array([0.0, -1.0]))]
    >>> network_forward(np.array([[-5.0, 2.0], [0.0, 1.0]]), layers).round(3)
    array([[0.269, 0.731],
           [0.5  , 0.5  ]])
    """
    for weights, bias in layers[:-1]:
        x = relu(dense_forward(x, weights, bias))
    logits = dense_forward(x, *layers[-1])
    return softmax(logits)


def predict(x: np.ndarray, layers: list[tuple[np.ndarray, np.ndarray]]) -> np.ndarray:
    """Return each sample's most probable class: integers of shape (batch,).

    >>> predict(np.array([[-5.0, 2.0], [1.0, 1.0]]), [(np.eye(2), np.zeros(2))]).tolist()
    [1, 0]
    """
    return network_forward(x, layers).argmax(axis=-1)
