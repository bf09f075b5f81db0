"""AdamW: Adam, with weights that decay towards 0.

Large weights let a network react wildly to small changes in its input, which
helps it to overfit. Weight decay takes a small share off every weight at each
step, so a weight stays large only if the gradient keeps pushing it back up.
AdamW does that, and then carries on as Adam:

    1. shrink param by learning_rate * weight_decay * param
    2. take one step of Adam from the shrunk param, with grad as it was given

With a learning_rate of 0.1 and a weight_decay of 0.5, a param of 10 first
shrinks to 9.5. Adam's first step is about as long as the learning rate, so a
gradient of 2 then takes it to 9.4.

The decay never enters m or v, and Adam's step is not decayed. It applies at
every step and to every element, even where grad is 0. weight_decay may be 0.

Tools: arithmetic on arrays, and your adam_update. Either of its two forms is
right here too.

In Keras: `optimizer="adamw"`. An older way, the L2 penalty, adds a multiple of
param to grad. But Adam divides by the gradient's size, so that barely touches
the weights whose gradients are large. In the paper on AdamW (Loshchilov and
Hutter, 2019), the decay falls when the learning rate does, but is not
multiplied by it.
"""

import numpy as np

from adam import adam_update


def adamw_update(
    param: np.ndarray,
    grad: np.ndarray,
    m: np.ndarray,
    v: np.ndarray,
    t: int,
    learning_rate: float = 0.001,
    weight_decay: float = 0.004,
    beta_1: float = 0.9,
    beta_2: float = 0.999,
    epsilon: float = 1e-7,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the new (param, m, v). As in Adam, t counts from 1.

    The four arrays have the same shape, of rank 1 or 2. Leave them unchanged.

    >>> param, grad, zero = np.array([10.0]), np.array([2.0]), np.zeros(1)
    >>> param, m, v = adamw_update(
    ...     param, grad, zero, zero, t=1, learning_rate=0.1, weight_decay=0.5
    ... )
    >>> np.allclose([param, m, v], [[9.4], [0.2], [0.004]])
    True
    """
    decayed = param - learning_rate * weight_decay * param
    return adam_update(decayed, grad, m, v, t, learning_rate, beta_1, beta_2, epsilon)
