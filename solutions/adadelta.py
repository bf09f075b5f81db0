"""Adadelta: let the earlier steps set the size of the next one.

RMSprop divides each slope by its usual size, the root of v. That leaves a
number near 1 or -1, whether the parameter needs long moves or short ones.
Adadelta multiplies it by the usual size of its own recent moves. It calls a
move delta, and keeps u, a moving average of delta^2, just as v is of grad^2.
Element by element, in this order:

    v     = rho * v + (1 - rho) * grad^2
    delta = grad * sqrt(u + epsilon) / sqrt(v + epsilon)    (old u, new v)
    u     = rho * u + (1 - rho) * delta^2
    param = param - learning_rate * delta

Both averages start at 0 and are never negative. The tiny epsilon is under both
roots, and is stored in neither average. The lower one keeps you from dividing
by 0, and the upper one gets things moving while u is still 0. The learning rate
scales the parameter's move, but does not enter u.

Take param = 5, grad = 4, v = 0, u = 1, rho = 0.75 and a learning rate of 0.5:

    v     = 0.75 * 0 + 0.25 * 16 = 4
    delta = 4 * 1 / 2            = 2
    u     = 0.75 * 1 + 0.25 * 4  = 1.75
    param = 5 - 0.5 * 2          = 4

Tools: arithmetic on whole arrays, ** and np.sqrt.

In Keras: `optimizer="adadelta"`. The paper (Zeiler, 2012) has no learning rate,
which amounts to a rate of 1.
"""

import numpy as np


def adadelta_update(
    param: np.ndarray,
    grad: np.ndarray,
    v: np.ndarray,
    u: np.ndarray,
    learning_rate: float = 0.001,
    rho: float = 0.95,
    epsilon: float = 1e-7,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the new (param, v, u). rho is at least 0, and below 1.

    The four arrays have the same shape, of rank 1 or 2. Leave them unchanged.

    >>> param, grad = np.array([5.0]), np.array([4.0])
    >>> v, u = np.zeros(1), np.ones(1)
    >>> param, v, u = adadelta_update(param, grad, v, u, 0.5, rho=0.75)
    >>> np.allclose(param, [4]), np.allclose(v, [4]), np.allclose(u, [1.75])
    (True, True, True)
    """
    new_v = rho * v + (1 - rho) * grad**2
    delta = grad * np.sqrt(u + epsilon) / np.sqrt(new_v + epsilon)
    new_u = rho * u + (1 - rho) * delta**2
    return param - learning_rate * delta, new_v, new_u
