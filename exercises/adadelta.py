"""Adadelta: let the earlier steps set the size of the next one.

Like RMSprop, Adadelta divides by the root of v, a moving average of the squared
gradient. It also multiplies by the root of u, a moving average of its own
squared updates, so that an update has the units of the parameter. Both start at
0 and are never negative; rho (from 0 up to 1) is the share of each that is
kept. Element by element, in this order:

    v     = rho * v + (1 - rho) * grad^2
    delta = grad * sqrt(u + epsilon) / sqrt(v + epsilon)    (old u, new v)
    u     = rho * u + (1 - rho) * delta^2
    param = param - learning_rate * delta

Epsilon is inside both roots, and is stored in neither average. The upper one
gets things moving while u is still 0.

The paper (Zeiler, 2012) has no learning rate, which amounts to a rate of 1.
Keras adds one, which scales the parameter's move but does not enter u.

In Keras: `optimizer="adadelta"`.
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
    """Return the new (param, v, u).

    The four arrays have the same shape, of rank 1 or 2. Leave them unchanged.

    >>> param, grad, v, u = np.array([[5.0], [4.0], [0.0], [1.0]])
    >>> [a.round(4) for a in adadelta_update(param, grad, v, u, 0.5, rho=0.75)]
    [array([4.]), array([4.]), array([1.75])]
    """
    raise NotImplementedError
