"""Gradient clipping: shorten a step that is too long, and keep its direction.

One odd batch can give a gradient so large that a single step ruins the weights.
The cure is to limit its length. By Pythagoras, a step of 3 one way and 4 at
right angles to it is sqrt(3^2 + 4^2) = 5 long. The same rule gives a length, or
norm, to any list of numbers, called a vector. The global norm treats the
gradients of all the network's parameters as one long vector:

    norm = sqrt(the sum of the squares of every element of every array)

If norm is above clip_norm, multiply every array by clip_norm / norm, which
makes the new norm exactly clip_norm. Otherwise keep the values as they are.

The arrays [3, 0] and [[-4]] have a global norm of 5. With a clip_norm of 2.5,
both are halved. With a clip_norm of 6, nothing changes.

All the arrays share one factor, so the step keeps its direction, as it would
not if each were clipped on its own.

The gradients may all be 0. clip_norm is always above 0.

Tools: **, np.sum and np.sqrt. The arrays differ in shape, so they come in a
Python list: go through it with a loop.

In Keras: `Adam(global_clipnorm=1.0)`, or the same in any other optimizer.
(`tf.clip_by_global_norm` also returns the norm. Here, return only the list.)
"""

import numpy as np


def clip_by_global_norm(grads: list[np.ndarray], clip_norm: float) -> list[np.ndarray]:
    """Return a list of the clipped arrays, in the same order and shapes.

    grads holds one or more arrays, each of rank 1 to 4. Any axis may have
    size 1. Leave the list and its arrays unchanged.

    >>> grads = [np.array([3.0, 0.0]), np.array([[-4.0]])]
    >>> first, second = clip_by_global_norm(grads, clip_norm=2.5)
    >>> np.allclose(first, [1.5, 0]), np.allclose(second, [[-2]])
    (True, True)
    """
    raise NotImplementedError
