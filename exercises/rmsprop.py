"""RMSprop: divide each slope by its own recent size.

One learning rate seldom suits all parameters: a rate that is safe where slopes
are near 100 barely moves a parameter whose slopes are near 0.01. If each slope
is divided by its usual size, both get steps of about the same length.

To track that size, RMSprop uses a moving average: at each step, keep the share
rho of the old average, and take the rest, 1 - rho, from the newest value. With
rho = 0.9 and a start at 0, the values 10, 10, 0 give the averages 1, 1.9, 1.71.
Old values fade away.

v is such an average of the squared slope (squared, so that signs cannot
cancel). Its square root is the usual size: the root mean square, or RMS.
Element by element, with the second line using the new v:

    v     = rho * v + (1 - rho) * grad^2
    param = param - learning_rate * grad / sqrt(v + epsilon)

Epsilon is a tiny number (1e-7 is 0.0000001) that keeps you from dividing by 0.
It goes under the root, and is not stored in v.

Take param = 1, grad = 4, v = 26, rho = 0.9 and a learning rate of 0.5. The new
v is 0.9 * 26 + 0.1 * 16 = 25, and the new param is 1 - 0.5 * 4 / 5 = 0.6.

Your function takes one step; the caller keeps v for the next. v starts at 0 and
is never negative, and the first step uses the same two lines as any other.

Tools: arithmetic on whole arrays, ** and np.sqrt.

In Keras: `optimizer="rmsprop"`. PyTorch and some textbooks add epsilon after
the root. An older rule, Adagrad, adds up all the squares and never forgets.
"""

import numpy as np


def rmsprop_update(
    param: np.ndarray,
    grad: np.ndarray,
    v: np.ndarray,
    learning_rate: float = 0.001,
    rho: float = 0.9,
    epsilon: float = 1e-7,
) -> tuple[np.ndarray, np.ndarray]:
    """Return the new (param, v). rho is at least 0, and below 1.

    The three arrays have the same shape, of rank 1 or 2. Leave them unchanged.

    >>> param, grad, v = np.array([1.0]), np.array([4.0]), np.array([26.0])
    >>> param, v = rmsprop_update(param, grad, v, learning_rate=0.5)
    >>> np.allclose(param, [0.6]), np.allclose(v, [25])
    (True, True)
    """
    raise NotImplementedError
