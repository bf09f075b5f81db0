"""AdamW: Adam, with weights that decay towards 0.

Small weights tend to generalize better. The classic way to get them, an L2
penalty, adds a multiple of param to the gradient. But Adam rescales gradients,
so that penalty barely touches the weights whose gradients are large. AdamW
(Loshchilov and Hutter, 2019) shrinks the weights directly instead:

    1. param = param - learning_rate * weight_decay * param
    2. take one step of Adam from that param, with grad as it was given

So the decay never enters m or v, and Adam's step is not decayed. It applies at
every step and to every element, even where grad is 0. weight_decay may be 0.

Use your adam_update: either of its two forms is right here too. (In the paper,
the decay follows the schedule, but is not multiplied by the learning rate.)

In Keras: `optimizer="adamw"`.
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
    >>> new = adamw_update(param, grad, zero, zero, 1, learning_rate=0.1, weight_decay=0.5)
    >>> [a.round(4) for a in new]
    [array([9.4]), array([0.2]), array([0.004])]
    """
    raise NotImplementedError
