"""Gradient clipping: shorten a step that is too long, and keep its direction.

One odd batch can give a gradient so large that a single step ruins the
weights. The cure is to treat the gradients of all the parameters as one long
vector, and limit its length, the global norm:

    norm = sqrt(the sum of the squares of every element of every array)

If norm is above clip_norm, multiply every array by clip_norm / norm. Otherwise
keep the values as they are. All the arrays share that one factor, so the
direction stays the same, as it would not if each were clipped on its own.

The gradients may all be 0. clip_norm is always above 0.

In Keras: `Adam(global_clipnorm=1.0)`, or the same in any other optimizer.
(`tf.clip_by_global_norm` also returns the norm. Here, return only the list.)
"""

import numpy as np


def clip_by_global_norm(grads: list[np.ndarray], clip_norm: float) -> list[np.ndarray]:
    """Return a list of the clipped arrays, in the same order and shapes.

    grads holds one or more arrays, each of rank 1 to 4. Any axis may have size 1.
    Leave the list and its arrays unchanged.

    >>> clip_by_global_norm([np.array([3.0, 0.0]), np.array([[-4.0]])], clip_norm=2.5)
    [array([1.5, 0. ]), array([[-2.]])]
    """
    raise NotImplementedError
