"""Gradient descent: take a small step downhill.

Backpropagation gives a gradient for each array of weights or biases. A rule
that turns the gradient into a new value for that array is called an optimizer.
The simplest is the one from line_fit, applied to a whole array at once.

Each element has its own slope. If that is positive, raising the element raises
the loss, so it should go down; if negative, up. So each element moves against
its slope, by the slope times the learning rate. With a rate of 0.25:

    element    slope    move    new element
       1         2      -0.5        0.5
       1        -4      +1          2

A slope holds only nearby, so the rate matters. The loss w^2 has the slope 2 * w
and is lowest at 0. From w = 1, a rate of 0.25 gives 0.5, 0.25, 0.125, closing
in. A rate of 1.5 gives -2, 4, -8, jumping further over the bottom each time.
Choosing the rate is the caller's job: use it as it is given, even if it is 0.

Tools: arithmetic on whole arrays. Build a new array: -= would change the
caller's, which may still be needed.

In Keras: `optimizers.SGD(learning_rate)`.
"""

import numpy as np


def gradient_descent_step(param: np.ndarray, grad: np.ndarray, learning_rate: float) -> np.ndarray:
    """Return the new param, after one step.

    param and grad have the same shape, of rank 1 or 2. Leave them unchanged.

    >>> param, grad = np.array([1.0, 1.0]), np.array([2.0, -4.0])
    >>> np.allclose(gradient_descent_step(param, grad, 0.25), [0.5, 2])
    True
    """
    raise NotImplementedError
