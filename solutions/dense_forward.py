"""A dense layer: every output is a weighted sum of every input, plus a bias.

This is where a network keeps what it has learned. For sample b and output j:

    out[b, j] = x[b, 0] * weights[0, j] + x[b, 1] * weights[1, j] + ... + bias[j]

That is one matrix product for the whole batch. Keras stores the weights as
(inputs, outputs), and so do we; many textbooks store the transpose. There is no
activation here: that is a step of its own. Leave the arguments unchanged.

In Keras: `Dense(outputs)`.
"""

import numpy as np


def dense_forward(x: np.ndarray, weights: np.ndarray, bias: np.ndarray) -> np.ndarray:
    """Return the layer's output, (batch, outputs). Any axis may have size 1.

    x: (batch, inputs)    weights: (inputs, outputs)    bias: (outputs,)

    >>> x = np.array([[1.0, 2.0]])
    >>> weights = np.array([[1.0, 0.0, -1.0], [1.0, 2.0, -1.0]])
    >>> dense_forward(x, weights, np.array([0.5, 0.0, 0.0]))
    array([[ 3.5,  4. , -3. ]])
    """
    return x @ weights + bias
