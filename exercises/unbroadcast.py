"""Broadcasting, backwards: every copy hands its gradient back.

Autograd for whole arrays needs one more rule. In a + b, NumPy may stretch b to
a larger shape. The gradient that comes back has that larger shape, but b needs
one of its own shape.

Stretching makes copies. Here the row b = [5, 7, 9] is stretched to (2, 3):

    out = [[5, 7, 9],        grad_out = [[ 1,  2,  3],
           [5, 7, 9]]                    [10, 20, 30]]

Nudge the 5 by a tiny h. Both its copies move by h, so the loss moves by
1 * h + 10 * h, and its gradient is 11. So each element gets the sum of grad_out
over all its copies, as a bias did in dense_backward. With the same grad_out:

    the shape of b    its gradient
    (3,)              [11, 22, 33]
    (1, 3)            [[11, 22, 33]]
    (2, 1)            [[6], [60]]
    ()                66                 a lone number has rank 0: no axes
    (2, 3)            grad_out           nothing was copied

Broadcasting lines two shapes up from the right, and copies in two ways. It adds
axes in front: add up along those, and drop them. And it stretches axes of
length 1: add up along those too, but keep them, with length 1. To get from
(4, 2, 3) back to (2, 1), axis 0 goes, and the last axis shrinks to 1.

Tools: np.sum with axis= and keepdims=, .ndim and len. enumerate numbers the
items of a list or a tuple: enumerate((7, 4)) gives (0, 7), then (1, 4).

In TensorFlow: the gradient of `tf.broadcast_to`. The gradients of + and * end
with this same step.
"""

import numpy as np


def unbroadcast(grad_out: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    """Return the gradient of the array that was stretched, in exactly `shape`.

    shape can be broadcast to the shape of grad_out. Both have rank 0 to 4, and
    any axis may have size 1. For rank 0, a NumPy number will do. Leave grad_out
    unchanged. If nothing was stretched, you may return it as it is.

    >>> grad_out = np.array([[1.0, 2.0, 3.0], [10.0, 20.0, 30.0]])
    >>> np.allclose(unbroadcast(grad_out, (3,)), [11, 22, 33])
    True
    >>> column = unbroadcast(grad_out, (2, 1))
    >>> column.shape, np.allclose(column, [[6], [60]])
    ((2, 1), True)
    """
    raise NotImplementedError
