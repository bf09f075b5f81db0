"""Softmax's backward pass: every output depends on every input.

Raising one logit raises its own probability and lowers all the others in its
row. With p = softmax(logits), the slope of p[j] with respect to logit i is
p[i] * (1 - p[i]) when j is i, and otherwise -p[i] * p[j].

`grad_out` says how the loss changes with each probability. The chain rule adds
up those slopes, each weighted by grad_out[j], and the sum simplifies:

    average        = p[0] * grad_out[0] + p[1] * grad_out[1] + ...
    grad_logits[i] = p[i] * (grad_out[i] - average)

Each row, which means the last axis, has its own average, and its gradient sums
to 0. As in softmax, logits may be anywhere from -10,000 to 10,000.

In TensorFlow: `tape.gradient(p, logits, output_gradients=grad_out)`, for
Keras's `activation="softmax"`.
"""

import numpy as np

from softmax import softmax


def softmax_backward(logits: np.ndarray, grad_out: np.ndarray) -> np.ndarray:
    """Return the gradient with respect to logits.

    All three arrays have the same shape: (..., classes), rank 1 to 3.

    >>> softmax_backward(np.zeros((2, 2)), np.array([[1.0, 0.0], [3.0, 3.0]]))
    array([[ 0.25, -0.25],
           [ 0.  ,  0.  ]])
    """
    p = softmax(logits)
    average = np.sum(p * grad_out, axis=-1, keepdims=True)
    return p * (grad_out - average)
