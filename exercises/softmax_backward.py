"""Softmax's backward pass: every output depends on every input.

`grad_out` holds the slope of the loss for each probability, and you want its
slope for each logit. Take one row of logits z, with probabilities p:

    total = e^z[0] + e^z[1] + ...        p[j] = e^z[j] * (1 / total)

First, how does p[j] move with one logit, z[i]? The product rule gives a part
for each factor:

  - total has the slope e^z[i], and the slope of 1 / u is -1 / u^2. So by the
    chain rule, 1 / total has the slope -e^z[i] / total^2. Times the other
    factor, e^z[j], this part is -p[i] * p[j].
  - e^z[j] moves only if j is i, and is then its own slope. Times the other
    factor, 1 / total, this part is p[i].

So z[i] reaches the loss by many paths, one through each p[j]. The chain rule
multiplies along a path, and the effects of separate paths add up. Multiply
each part by grad_out[j], and add over all j:

    p[i] * grad_out[i] - p[i] * p[0] * grad_out[0]
                       - p[i] * p[1] * grad_out[1] - ...

Every term has p[i] in it. Take that out, and two lines remain:

    average        = p[0] * grad_out[0] + p[1] * grad_out[1] + ...
    slope for z[i] = p[i] * (grad_out[i] - average)

Take z = [0, log(3)], so p = [0.25, 0.75], and grad_out = [8, 4]:

    average        = 0.25 * 8 + 0.75 * 4 = 5
    slope for z[0] = 0.25 * (8 - 5) =  0.75
    slope for z[1] = 0.75 * (4 - 5) = -0.75

Check by nudging: z[0] = 0.01 moves 0.00188 of probability from p[1] to p[0],
so the loss rises by 8 * 0.00188 - 4 * 0.00188, about 0.75 * 0.01. A row's
slopes always sum to 0, since raising all its logits together changes nothing.

Each row, which means the last axis, has its own average. As in softmax, logits
may be anywhere from -10,000 to 10,000.

Tools: your softmax, imported below; np.sum with axis= and keepdims=True; and
broadcasting.

In TensorFlow: `tape.gradient(p, logits, output_gradients=grad_out)`.
"""

import numpy as np

from softmax import softmax


def softmax_backward(logits: np.ndarray, grad_out: np.ndarray) -> np.ndarray:
    """Return the gradient of the loss with respect to logits.

    All three arrays have the same shape: rank 1 to 3, with the classes last.
    Any axis may have size 1. Leave the arguments unchanged.

    >>> logits, grad_out = np.log([1.0, 3.0]), np.array([8.0, 4.0])
    >>> np.allclose(softmax_backward(logits, grad_out), [0.75, -0.75])
    True
    """
    raise NotImplementedError
