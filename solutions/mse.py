"""Mean squared error: one number for how far predictions are from the truth.

Training needs a single number to make smaller. For predicting quantities, the
usual one squares each error, so that signs do not cancel and big misses count
most, and then averages over all n elements:

    mse = (sum of (y_true - y_pred)^2) / n

Some textbooks divide by the number of samples, or by twice that. Keras divides
by the number of elements, and so do we.

In Keras: `loss="mse"`.
"""

import numpy as np


def mse(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    """Return one number. Both arrays have the same shape, of rank 1 to 3. Change neither.

    >>> mse(np.array([[1.0, 0.0], [0.0, 2.0]]), np.array([[1.0, 1.0], [0.0, 5.0]]))
    2.5
    """
    errors = y_true - y_pred
    return float(np.mean(errors**2))
