"""ReLU: keep what is positive, and zero the rest.

Feed one line into another, and you still have a line: 2(3x + 1) + 4 = 6x + 6.
The same goes for dense layers. To fit a curve, a network needs a bend between
its layers, called an activation. The simplest is the rectified linear unit:

    out = x if x > 0, otherwise 0

To train a network, we need the gradient of its loss. As in line_gradient, the
chain rule finds it one link at a time. Here x moves out, and out moves the
loss. Writing d a / d b for the derivative of a with respect to b:

    d loss / d x  =  (d loss / d out) * (d out / d x)

The first factor depends on all that comes after ReLU, so it is handed to you,
as grad_out. For each element of out, it says how fast the loss changes when
that element is nudged. So gradients travel from the loss back towards the
inputs, and this is called the backward pass.

The second factor is ReLU's own slope. Where x > 0, out is x, and the slope is
1. Where x < 0, out stays 0, and the slope is 0. At the corner, x = 0, we agree
to call it 0. Each out depends on its own x alone, so element by element:

    d loss / d x  =  grad_out * 1 if x > 0, otherwise grad_out * 0

Say the loss is (out - 5)^2, which makes grad_out 2 * (out - 5):

     x    out    loss    grad_out    slope    d loss / d x
     2     2       9        -6         1           -6
    -2     0      25       -10         0            0

Nudge and see: at x = 2.001 the loss is 8.994, a change of -6 times the nudge.
At x = -1.999, out is still 0, and the loss is still 25.

Leave the arguments unchanged, and keep nothing between calls.

Tools: comparisons, np.maximum and np.where.

In Keras: `activation="relu"`. TensorFlow, too, takes the slope at 0 to be 0.
"""

import numpy as np


def relu(x: np.ndarray) -> np.ndarray:
    """Return ReLU of each element, in the shape of x, which has rank 1 to 3.

    >>> np.allclose(relu(np.array([-2.0, 0.0, 1.5])), [0, 0, 1.5])
    True
    """
    raise NotImplementedError


def relu_backward(x: np.ndarray, grad_out: np.ndarray) -> np.ndarray:
    """Return d loss / d x for each element, in the shape of x.

    x: what relu was given, rank 1 to 3    grad_out: the same shape

    >>> x, grad_out = np.array([2.0, -2.0, 0.0]), np.array([-6.0, -10.0, -10.0])
    >>> np.allclose(relu_backward(x, grad_out), [-6, 0, 0])
    True
    """
    raise NotImplementedError
