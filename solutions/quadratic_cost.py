"""Quadratic cost: the textbook's way to average squared errors.

Each sample's error is the sum of its squared differences, over all of its
outputs. The cost is half the mean of that over the n samples:

    cost = (sum of (y_true - y_pred)^2) / (2 * n)

The half is there to cancel the 2 that differentiating a square brings down.

The first axis counts the samples, whatever the rank. So a vector is n samples
with one output each.

Keras has no such loss. Its `loss="mse"` divides the same sum by the number of
elements, so the two agree when each sample has exactly two outputs. Both are
smallest for the same predictions, but their gradients differ in size.
"""

import numpy as np


def quadratic_cost(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    """Return one number. Both arrays have the same shape, of rank 1 to 3.

    The labels dog, cat, dog, and two networks that each get the last one wrong.
    Their errors average 0.2533 and 0.7067 a sample, and the cost is half that:

    >>> labels = np.array([[1.0, 0.0], [0.0, 1.0], [1.0, 0.0]])
    >>> round(quadratic_cost(labels, np.array([[0.9, 0.1], [0.1, 0.9], [0.4, 0.6]])), 4)
    0.1267
    >>> round(quadratic_cost(labels, np.array([[0.6, 0.4], [0.3, 0.7], [0.1, 0.9]])), 4)
    0.3533
    """
    errors = y_true - y_pred
    n = len(y_true)
    return float(np.sum(errors**2) / (2 * n))
