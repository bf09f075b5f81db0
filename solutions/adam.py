"""Adam: momentum, with a step size for each parameter.

Adam keeps two moving averages: m, of the gradient, and v, of its square. Both
start at 0, which makes them too small at first, so the step uses corrected
copies. With t counting the steps from 1:

    m = beta_1 * m + (1 - beta_1) * grad
    v = beta_2 * v + (1 - beta_2) * grad^2

    m_hat = m / (1 - beta_1^t)
    v_hat = v / (1 - beta_2^t)

    param = param - learning_rate * m_hat / (sqrt(v_hat) + epsilon)

That is the form in the paper (Kingma and Ba, 2015). TensorFlow folds both
corrections into the step size, and adds epsilon to the root of the uncorrected
v. The two differ only where epsilon rivals the gradient; either is right here.

In Keras: `optimizer="adam"`.
"""

import numpy as np


def adam_update(
    param: np.ndarray,
    grad: np.ndarray,
    m: np.ndarray,
    v: np.ndarray,
    t: int,
    learning_rate: float = 0.001,
    beta_1: float = 0.9,
    beta_2: float = 0.999,
    epsilon: float = 1e-7,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the new (param, m, v), with m and v not corrected.

    The four arrays have the same shape, of rank 1 or 2. Leave them unchanged.

    >>> zero = np.zeros(1)
    >>> [a.round(4) for a in adam_update(np.ones(1), np.array([2.0]), zero, zero, t=1)]
    [array([0.999]), array([0.2]), array([0.004])]
    """
    new_m = beta_1 * m + (1 - beta_1) * grad
    new_v = beta_2 * v + (1 - beta_2) * grad**2
    m_hat = new_m / (1 - beta_1**t)
    v_hat = new_v / (1 - beta_2**t)
    step = learning_rate * m_hat / (np.sqrt(v_hat) + epsilon)
    return param - step, new_m, new_v
