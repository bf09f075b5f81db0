"""Batch normalization: standardize each feature across the batch.

To standardize a feature is to give it a mean of 0 and a variance of 1, as you
did in normalization. Doing so between layers too makes training faster. Two
learned parameters, gamma and beta, then let each feature scale and shift:

    out = gamma * (x - mean) / sqrt(variance + epsilon) + beta

The small number epsilon, always added under the root, prevents a division by 0.

In training, each feature's mean and variance come from x itself, over every
axis but the last: all n values, from every sample and every pixel. The variance
is the mean of (x - mean)^2, so it divides by n. The values 1 and 5 have mean 3
and variance 4. With gamma 1 and beta 0, they come out close to -1 and 1.

In inference, a sample's result must not depend on the rest of its batch. So
training keeps a moving average of the mean, and one of the variance, and
inference uses those two instead. Each training step updates both:

    moving = momentum * moving + (1 - momentum) * this batch's value

momentum, from 0 to 1, is the share of the old average that stays. At 0.99, the
batch above takes a moving mean of 0 to 0.03, and a moving variance of 1 to
1.03.

x has rank 2 to 4: (batch, ..., features), where ... stands for any axes in
between. Every other array is (features,). Any axis may have size 1, even the
batch, and a variance may be 0. Leave the arguments unchanged.

Tools: np.sqrt, broadcasting and np.mean, whose axis= may be a tuple: over
axis=(0, 1), the shape (4, 5, 3) becomes (3,). tuple(range(2)) builds (0, 1).
np.var finds a variance, and takes axis= too: np.var([2, 8]) is 9.

In Keras: `BatchNormalization()`. The paper divides by n - 1 for inference. So
does PyTorch, whose momentum is also 1 minus this one.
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
    """Return out, in the shape of x, using the moving mean and variance."""
    x_hat = (x - moving_mean) / np.sqrt(moving_variance + epsilon)
    return gamma * x_hat + beta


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
    >>> out, mean, variance = batch_norm_training(x, one, zero, zero, one)
    >>> np.allclose(out, [[-0.99988], [0.99988]])
    True
    >>> np.allclose(mean, [0.03]), np.allclose(variance, [1.03])
    (True, True)
    """
    axes = tuple(range(x.ndim - 1))
    mean = x.mean(axis=axes)
    variance = x.var(axis=axes)
    out = batch_norm_inference(x, gamma, beta, mean, variance, epsilon)  # the same formula
    new_mean = momentum * moving_mean + (1 - momentum) * mean
    new_variance = momentum * moving_variance + (1 - momentum) * variance
    return out, new_mean, new_variance
