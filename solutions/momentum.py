"""Momentum: let the parameter build up speed, like a ball rolling downhill.

In a narrow valley, gradient descent zigzags from wall to wall. A velocity that
remembers earlier steps cancels the zigzag, and adds up the progress along the
floor. It starts at 0, and momentum (from 0 up to 1) is the share that is kept:

    velocity = momentum * velocity - learning_rate * grad
    param    = param + velocity

With nesterov=True the velocity is the same, but the parameter looks one step
ahead. From the new velocity:

    param    = param + momentum * velocity - learning_rate * grad

With momentum 0 both are plain gradient descent, and the velocity is still
updated. Many textbooks, and PyTorch, keep a sum of gradients instead. This
velocity is Keras's: it points downhill, and includes the learning rate.

In Keras: `optimizers.SGD(learning_rate, momentum, nesterov)`.
"""

import numpy as np


def momentum_update(
    param: np.ndarray,
    grad: np.ndarray,
    velocity: np.ndarray,
    learning_rate: float = 0.01,
    momentum: float = 0.0,
    nesterov: bool = False,
) -> tuple[np.ndarray, np.ndarray]:
    """Return the new (param, velocity).

    The three arrays have the same shape, of rank 1 or 2. Leave them unchanged.

    >>> param, grad, velocity = np.array([3.0]), np.array([2.0]), np.array([-1.0])
    >>> momentum_update(param, grad, velocity, learning_rate=0.25, momentum=0.75)
    (array([1.75]), array([-1.25]))
    """
    new_velocity = momentum * velocity - learning_rate * grad
    step = momentum * new_velocity - learning_rate * grad if nesterov else new_velocity
    return param + step, new_velocity
