"""The forward pass: from a batch of inputs to a whole network's predictions.

You have written all the parts of a classifier. Now chain them, so that each
layer's output is the next one's input. With three layers:

    x -> dense -> relu -> dense -> relu -> dense -> softmax -> probabilities

Every layer but the last is called hidden, and is followed by ReLU. The last
gives the logits, which go straight into softmax, and may lie anywhere from
-10,000 to 10,000. A network of one layer has no ReLU at all.

In the first example below, each layer's weights just pass the inputs on. So the
sample [-5, 2] becomes [0, 2] after ReLU, and the last bias makes that the
logits [0, 1]. Their softmax is [0.269, 0.731].

The prediction is the class with the highest probability, here class 1. If
several share the highest exactly, the first of them wins.

Tools: your dense_forward, relu and softmax, which are imported below, and
np.argmax with axis=, which takes the first in a tie.

In Keras: a `Sequential` model of `Dense` layers. Its `model.predict(x)` gives
the probabilities, and `.argmax(axis=-1)` turns those into classes.
"""

import numpy as np

from dense_forward import dense_forward
from relu import relu
from softmax import softmax


def network_forward(x: np.ndarray, layers: list[tuple[np.ndarray, np.ndarray]]) -> np.ndarray:
    """Return the probabilities, (batch, classes). Any axis may have size 1.

    x: (batch, inputs)    layers: one or more pairs (weights, bias), in order
    Leave x, the list and its arrays unchanged.

    >>> weights = np.array([[1.0, 0.0], [0.0, 1.0]])
    >>> layers = [(weights, np.zeros(2)), (weights, np.array([0.0, -1.0]))]
    >>> p = network_forward(np.array([[-5.0, 2.0]]), layers)
    >>> np.allclose(p, [[0.269, 0.731]], atol=0.001)
    True
    """
    raise NotImplementedError


def predict(x: np.ndarray, layers: list[tuple[np.ndarray, np.ndarray]]) -> np.ndarray:
    """Return each sample's most probable class: integers of shape (batch,).

    >>> layers = [(np.array([[1.0, 0.0], [0.0, 1.0]]), np.zeros(2))]
    >>> x = np.array([[-5.0, 2.0], [1.0, 1.0]])
    >>> np.allclose(predict(x, layers), [1, 0])
    True
    """
    raise NotImplementedError
