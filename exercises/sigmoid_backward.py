"""The sigmoid's backward pass: one link of the chain rule.

As in relu_backward, `grad_out` holds the slope of the loss for each output,
and you want its slope for each input. Each x affects only its own output, so
the chain rule has two factors: grad_out, and the sigmoid's slope at that x.

To find that slope, split the sigmoid into two links:

    u = 1 + e^(-x)    its slope, as x moves, is -e^(-x)
    s = 1 / u         its slope, as u moves, is -1 / u^2

Multiply them. The minus signs cancel, and e^(-x) is u - 1:

    slope = e^(-x) / u^2 = (1 / u) * ((u - 1) / u) = (1 / u) * (1 - 1 / u)

Since 1 / u is the output s, the slope is s times what s lacks of 1. Work from
s, not from e^(-x): the result must be a number for any x from -1000 to 1000,
and e^1000 does not fit in a float.

Take x = 2 and grad_out = 3. Then s = 0.8808, and the sigmoid's slope is
0.8808 * 0.1192 = 0.105. Check by nudging: sigmoid(2.01) is 0.00105 higher than
sigmoid(2). The loss moves 3 times as fast as s does, so the slope of the loss
for x is 3 * 0.105 = 0.315.

The sigmoid's slope is 0.25 at x = 0 and fades towards 0 on both sides. So each
sigmoid shrinks the gradient, and a network with many of them learns slowly.

Tools: your sigmoid, imported below, and arithmetic on whole arrays.

In TensorFlow: `tape.gradient(s, x, output_gradients=grad_out)`. Many textbooks
hand the backward function s; here it is handed x.
"""

import numpy as np

from sigmoid import sigmoid


def sigmoid_backward(x: np.ndarray, grad_out: np.ndarray) -> np.ndarray:
    """Return the gradient of the loss with respect to x, the sigmoid's input.

    All three arrays have the same shape, of rank 1 to 3. Leave the arguments
    unchanged.

    >>> x, grad_out = np.array([2.0, 0.0, -1000.0]), np.array([3.0, 4.0, 4.0])
    >>> np.allclose(sigmoid_backward(x, grad_out), [0.315, 1, 0], atol=0.001)
    True
    """
    raise NotImplementedError
