"""Batch normalization, backward: gradients through the batch's statistics.

In training, the mean and the variance come from x itself, so each example
moves the results of all the others. The forward pass was:

    std   = sqrt(variance + epsilon)
    x_hat = (x - mean) / std
    out   = gamma * x_hat + beta

Given grad_out, the gradient of the loss with respect to out:

    grad_beta  = sum(grad_out)
    grad_gamma = sum(grad_out * x_hat)

    g      = grad_out * gamma
    grad_x = (g - mean(g) - x_hat * mean(g * x_hat)) / std

The three terms of grad_x are the three ways from x to x_hat: directly, through
the mean, and through the variance.

Every sum, mean and variance is for one feature, over all axes but the last.
The variance divides by n, not n - 1, and may be 0.

In Keras: the gradients of `BatchNormalization()` with `training=True`.
"""

import numpy as np


def batch_norm_backward(
    x: np.ndarray, gamma: np.ndarray, grad_out: np.ndarray, epsilon: float = 1e-3
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return (grad_x, grad_gamma, grad_beta), and leave the arguments unchanged.

    x, grad_out and grad_x are (batch, ..., features), of rank 2 to 4. The rest
    are (features,). Any axis may have size 1, and gamma may hold zeros.

    >>> x, grad_out = np.array([[0.0], [1.0], [2.0]]), np.array([[1.0], [0.0], [0.0]])
    >>> [a.round(1).tolist() for a in batch_norm_backward(x, np.ones(1), grad_out)]
    [[[0.2], [-0.4], [0.2]], [-1.2], [1.0]]
    """
    raise NotImplementedError
