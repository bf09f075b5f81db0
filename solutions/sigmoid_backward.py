"""The sigmoid's backward pass: one link of the chain rule.

`grad_out` says how the loss changes with each output of the sigmoid. To learn
how it changes with each input, multiply by the sigmoid's slope there, which is
easiest to write in terms of its output:

    s      = sigmoid(x)
    grad_x = grad_out * s * (1 - s)

Here x is the sigmoid's input. Many textbooks pass in s instead.

The slope is 0.25 at x = 0 and fades towards 0 on both sides, so each sigmoid
layer shrinks the gradient: the reason why deep stacks of them learn slowly.
The result must be a number, never NaN, for any x from -1000 to 1000.

In TensorFlow: `tape.gradient(s, x, output_gradients=grad_out)`, for Keras's
`activation="sigmoid"`.
"""

import numpy as np

from sigmoid import sigmoid


def sigmoid_backward(x: np.ndarray, grad_out: np.ndarray) -> np.ndarray:
    """Return the gradient with respect to x.

    All three arrays have the same shape, of rank 1 to 3.

    >>> sigmoid_backward(np.array([0.0, 2.0, 1000.0]), np.array([4.0, -1.0, 4.0])).round(3)
    array([ 1.   , -0.105,  0.   ])
    """
    s = sigmoid(x)
    return grad_out * s * (1 - s)
