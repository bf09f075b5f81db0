"""Adam: momentum, with a step size for each parameter.

Adam joins two ideas, with a moving average for each. m averages the gradient,
which smooths out zigzags as momentum does. v averages its square, and the step
is divided by the root of that, as in RMSprop. beta_1 and beta_2 play the part
of rho: each is the share of the old average that is kept. Element by element:

    m = beta_1 * m + (1 - beta_1) * grad
    v = beta_2 * v + (1 - beta_2) * grad^2

Both start at 0, which makes them too small at first. If grad is always 2 and
beta_1 is 0.9, m goes 0.2, 0.38, 0.542: only 0.1, 0.19, 0.271 of the true 2.
After t steps that share is 1 - 0.9^t, so dividing by it gives back 2. The step
uses copies of the new m and v that are corrected in this way:

    m_hat = m / (1 - beta_1^t)
    v_hat = v / (1 - beta_2^t)
    param = param - learning_rate * m_hat / (sqrt(v_hat) + epsilon)

t is 1 on the first step, and the caller counts it. The tiny epsilon keeps you
from dividing by 0; unlike RMSprop's, it is added after the root. Return m and v
uncorrected, since the next step builds on them.

Take a first step from param = 1, with grad = 2 and the defaults. Then m = 0.2
and v = 0.004, so m_hat = 2, v_hat = 4, and param = 1 - 0.001 * 2 / 2 = 0.999.

Tools: arithmetic on whole arrays, ** and np.sqrt.

In Keras: `optimizer="adam"`. The form above is the paper's (Kingma and Ba,
2015). TensorFlow folds both corrections into the learning rate, and adds
epsilon to the root of the uncorrected v. The two differ only where the gradient
is about as small as epsilon, or smaller; either is right here.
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
    v is never negative, and each beta is at least 0, and below 1.

    >>> param, grad = np.array([1.0]), np.array([2.0])
    >>> param, m, v = adam_update(param, grad, np.zeros(1), np.zeros(1), t=1)
    >>> np.allclose(param, 0.999), np.allclose(m, 0.2), np.allclose(v, 0.004)
    (True, True, True)
    """
    raise NotImplementedError
