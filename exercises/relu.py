"""ReLU: keep what is positive, and zero the rest.

Dense layers stacked on their own collapse into one straight-line map. An
activation between them is what lets a network bend, and the rectified linear
unit is the simplest that works:

    relu(x) = x if x > 0, otherwise 0

Training also runs backwards. `grad_out` says how the loss changes with each
output; the backward pass turns that into how it changes with each input, by
multiplying by ReLU's slope there: 1 where x > 0, otherwise 0. At exactly 0 the
slope is a matter of convention, and TensorFlow's is 0.

Leave the arguments unchanged, and keep nothing between calls.

In Keras: `activation="relu"`.
"""

import numpy as np


def relu(x: np.ndarray) -> np.ndarray:
    """Apply ReLU to each element of x, which has rank 1 to 3.

    >>> relu(np.array([-2.0, 0.0, 1.5]))
    array([0. , 0. , 1.5])
    """
    raise NotImplementedError


def relu_backward(x: np.ndarray, grad_out: np.ndarray) -> np.ndarray:
    """Return the gradient with respect to x. All three have the same shape.

    >>> relu_backward(np.array([-2.0, 0.0, 1.5]), np.array([5.0, 6.0, -7.0]))
    array([ 0.,  0., -7.])
    """
    raise NotImplementedError
