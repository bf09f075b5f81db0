"""Batch normalization: standardize each feature across the batch.

Deep networks train faster when each layer's inputs keep a steady scale. This
layer standardizes them, then applies a learned scale gamma and shift beta:

    out = gamma * (x - mean) / sqrt(variance + epsilon) + beta

x has rank 2 to 4: (batch, ..., features). Every other array is (features,).

In training, a feature's mean and variance come from x, over every axis but the
last. The variance is the mean squared distance from the mean: divide by n, not
n - 1. Each also moves its own moving average, with momentum from 0 to 1:

    moving = momentum * moving + (1 - momentum) * this batch's value

In inference, the moving averages stand in for the mean and the variance, so an
example's result does not depend on the rest of its batch.

Any axis may have size 1, and a variance may be 0. Leave the arguments
unchanged. (The paper uses n - 1 for inference. So does PyTorch, whose momentum
is also 1 minus this one.)

In Keras: `BatchNormalization()`.
"""

import numpy as np


def batch_norm_inference(
    x: np.ndarray,
    gamma: np.ndarray,
    beta: np.ndarray,
    moving_mean: np.ndarray,
    moving_variance: np.ndarray,
    epsilon: float = 1e-3,
) -> np.ndarray:
    """Return out, in the shape of x."""
    raise NotImplementedError


def batch_norm_training(
    x: np.ndarray,
    gamma: np.ndarray,
    beta: np.ndarray,
    moving_mean: np.ndarray,
    moving_variance: np.ndarray,
    momentum: float = 0.99,
    epsilon: float = 1e-3,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return (out, moving_mean, moving_variance), with both averages updated.

    >>> x, one, zero = np.array([[1.0], [5.0]]), np.ones(1), np.zeros(1)
    >>> [a.round(2).tolist() for a in batch_norm_training(x, one, zero, zero, one)]
    [[[-1.0], [1.0]], [0.03], [1.03]]
    """
    raise NotImplementedError
