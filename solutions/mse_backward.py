"""The gradient of the mean squared error: where a backward pass begins.

Training asks how the loss would change if each prediction were a little
higher. A prediction appears in just one of the n squares that mse averages,
and the slope of a square d^2 is 2 * d, so:

    grad = 2 * (y_pred - y_true) / n

It is positive where a prediction is too high, so a step against it helps.

As in mse, n counts all the elements, not only the samples. A textbook that
uses the quadratic cost gets (y_pred - y_true) / samples instead.

In TensorFlow: `tape.gradient(loss, y_pred)`, for Keras's `loss="mse"`.
"""

import numpy as np


def mse_backward(y_true: np.ndarray, y_pred: np.ndarray) -> np.ndarray:
    """Return the gradient of mse with respect to y_pred.

    All three arrays have the same shape, of rank 1 to 3.

    >>> mse_backward(np.array([[1.0, 0.0], [0.0, 2.0]]), np.array([[0.0, 0.0], [1.0, 5.0]]))
    array([[-0.5,  0. ],
           [ 0.5,  1.5]])
    """
    errors = y_pred - y_true
    return 2 * errors / errors.size
