"""Gradient descent: take a small step downhill.

The gradient points the way in which the loss rises fastest, so learning is a
step the other way. The learning rate scales the step:

    new parameter = parameter - learning rate * gradient

Return a new array, and leave the arguments as they are: the caller may still
need them.

In Keras: `optimizers.SGD(learning_rate)`.
"""

import numpy as np


def gradient_descent_step(param: np.ndarray, grad: np.ndarray, learning_rate: float) -> np.ndarray:
    """Return the new parameter. param and grad have the same shape, of rank 1 or 2.

    >>> gradient_descent_step(np.array([1.0, 1.0]), np.array([2.0, -4.0]), 0.25)
    array([0.5, 2. ])
    """
    return param - learning_rate * grad
