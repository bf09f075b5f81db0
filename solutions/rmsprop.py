"""RMSprop: divide each gradient by its own recent size.

Adagrad's total only grows, so its steps shrink until learning stalls. RMSprop
forgets: v is a moving average of the squared gradient, and rho (from 0 up to 1)
is the share of the old average that is kept. Element by element, with the
second line using the new v:

    v     = rho * v + (1 - rho) * grad^2
    param = param - learning_rate * grad / sqrt(v + epsilon)

The denominator is the root mean square (RMS) of recent gradients, so steep and
flat directions get steps of about the same length. v starts at 0, is never
negative, and gets no correction for its slow start.

Epsilon keeps the denominator above 0, and is not stored in v. Keras has it
inside the root, as here; PyTorch and some textbooks add it after the root.

In Keras: `optimizer="rmsprop"`.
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
    """Return the new (param, v).

    The three arrays have the same shape, of rank 1 or 2. Leave them unchanged.

    >>> param, grad, v = np.array([1.0]), np.array([4.0]), np.array([26.0])
    >>> [a.round(4) for a in rmsprop_update(param, grad, v, learning_rate=0.5)]
    [array([0.6]), array([25.])]
    """
    new_v = rho * v + (1 - rho) * grad**2
    step = learning_rate * grad / np.sqrt(new_v + epsilon)
    return param - step, new_v
