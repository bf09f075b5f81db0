"""A dense layer, backwards: share out the blame for the loss.

The forward pass made out[b, j] from x[b, i] * weights[i, j] and bias[j].
`grad_out[b, j]` says how the loss changes with that output. By the chain rule,
each number's gradient is a sum over all the outputs that it touched:

    grad_x[b, i]       = sum over j of  grad_out[b, j] * weights[i, j]
    grad_weights[i, j] = sum over b of  grad_out[b, j] * x[b, i]
    grad_bias[j]       = sum over b of  grad_out[b, j]

Do not divide by the batch size: if the loss is a mean, grad_out already has.
Leave the arguments unchanged.

In Keras, `fit` does this for you, with `tf.GradientTape`.
"""

import numpy as np


def dense_backward(
    x: np.ndarray, weights: np.ndarray, grad_out: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return (grad_x, grad_weights, grad_bias), shaped like x, weights and the bias.

    x: (batch, inputs)    weights: (inputs, outputs)    grad_out: (batch, outputs)

    >>> dense_backward(np.array([[1.0, 2.0]]), np.array([[3.0], [4.0]]), np.array([[10.0]]))
    (array([[30., 40.]]), array([[10.], [20.]]), array([10.]))
    """
    grad_x = grad_out @ weights.T
    grad_weights = x.T @ grad_out
    grad_bias = grad_out.sum(axis=0)
    return grad_x, grad_weights, grad_bias
