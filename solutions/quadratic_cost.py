"""Quadratic cost: the textbook's way to average squared errors.

Cost is another word for loss, and quadratic means squared. This one adds up the
same squares as mse, over every element, but divides by twice the number of
samples, n:

    cost = (sum of (y_true - y_pred)^2) / (2 * n)

The derivative of x^2 is 2x, and the 2 in the cost is there to cancel that one.

The first axis counts the samples, whatever the rank. So a vector, which is an
array of rank 1, is n samples with one output each.

In the first example below, the three samples' squares add up to 0.02, 0.02 and
0.72. So the cost is 0.76 / (2 * 3) = 0.1267.

Tools: **, np.sum and len.

Keras has no such loss. Its `loss="mse"` divides the same sum by the number of
elements, so the two agree when each sample has exactly two outputs. Both are
smallest for the same predictions, but their gradients differ in size.
"""

import numpy as np


def quadratic_cost(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    """Return one number. Leave the arguments unchanged.

    y_true, y_pred: the same shape, rank 1 to 3. Any axis may have size 1.

    One-hot labels for dog, cat, dog, and two networks that miss the last one:

    >>> y_true = np.array([[1.0, 0.0], [0.0, 1.0], [1.0, 0.0]])
    >>> first = np.array([[0.9, 0.1], [0.1, 0.9], [0.4, 0.6]])
    >>> second = np.array([[0.6, 0.4], [0.3, 0.7], [0.1, 0.9]])
    >>> [round(float(quadratic_cost(y_true, p)), 4) for p in (first, second)]
    [0.1267, 0.3533]
    """
    errors = y_true - y_pred
    n = len(y_true)
    return float(np.sum(errors**2) / (2 * n))
