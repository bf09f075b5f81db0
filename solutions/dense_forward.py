"""A dense layer: many lines at once, each with many inputs.

The line y = m x + c has one input. To predict from two features, give each a
slope of its own, and add up:

    y = m0 * x0 + m1 * x1 + c

This little model is a neuron. Its slopes are called weights, and c is its bias.
With weights 3 and -1 and a bias of 0.5, the inputs 1 and 2 give
3 * 1 - 1 * 2 + 0.5 = 1.5. That is a dot product, plus the bias.

For several outputs, put several neurons side by side, each with its own weights
and bias. That is a layer. It is dense because every neuron reads every input.
Column j of the array `weights` belongs to neuron j, so for sample b:

    out[b, j] = x[b, 0] * weights[0, j]
              + x[b, 1] * weights[1, j] + ... + bias[j]

The weights and biases are the parameters that training will adjust. A neural
network is a chain of layers, each reading the outputs of the one before.
Computing outputs from inputs, as here, is called the forward pass.

Tools: @, which takes the dot product of every row on its left with every
column on its right, and broadcasting.

In Keras: `Dense(outputs)`, which calls neurons units and stores the weights as
we do. Many textbooks give each neuron a row instead of a column.
"""

import numpy as np


def dense_forward(x: np.ndarray, weights: np.ndarray, bias: np.ndarray) -> np.ndarray:
    """Return the outputs, (batch, outputs). Leave the arguments unchanged.

    x: (batch, inputs)    weights: (inputs, outputs)    bias: (outputs,)
    Any axis may have size 1. The first neuron here is the one worked above:

    >>> x = np.array([[1.0, 2.0]])
    >>> weights = np.array([[3.0, 0.0, -1.0], [-1.0, 2.0, -1.0]])
    >>> bias = np.array([0.5, 0.0, 0.0])
    >>> np.allclose(dense_forward(x, weights, bias), [[1.5, 4, -3]])
    True
    """
    return x @ weights + bias
