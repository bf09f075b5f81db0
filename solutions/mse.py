"""Mean squared error: one number for how far predictions are from the truth.

Training needs a single number to make smaller: the loss. You met this one in
line_loss. It squares each error, so that signs do not cancel and big misses
count most. It suits models that predict amounts, such as prices.

What is new is that a network may have several outputs for each sample. The
targets, y_true, and the predictions, y_pred, are then tables, or have even more
axes. Every element counts alike, so with n elements in each array:

    mse = (sum of (y_true - y_pred)^2) / n

The example below has two samples with two outputs each. The errors are 0, -1, 0
and -3, so the loss is (0 + 1 + 0 + 9) / 4 = 2.5.

Tools: ** and np.mean, which covers every element when it is given no axis.

In Keras: `loss="mse"`, which divides by the number of elements, as we do. Some
textbooks divide by the number of samples, or by twice that.
"""

import numpy as np


def mse(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    """Return one number. Leave the arguments unchanged.

    y_true, y_pred: the same shape, from rank 1 (a vector) to rank 3. Any axis
    may have size 1.

    >>> y_true = np.array([[1.0, 0.0], [0.0, 2.0]])
    >>> round(float(mse(y_true, np.array([[1.0, 1.0], [0.0, 5.0]]))), 4)
    2.5
    """
    errors = y_true - y_pred
    return float(np.mean(errors**2))
