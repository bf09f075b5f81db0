"""Backpropagation: every gradient of a network, from one pass each way.

A network is a chain of steps. Here each dense layer is followed by ReLU, except
the last: its outputs are the logits, and the loss is their mean softmax
cross-entropy. The chain rule takes those steps in reverse. Each is handed the
gradient for its output, and works out the gradient for its input. That input
was the output of the step before, so this gradient is that step's grad_out.

Follow one sample, x = [[1, 3]] with label 0, through two layers:

    w1 = [[1,  2],    b1 = [0, 0]        w2 = [[1, -1],    b2 = [0, 8]
          [1, -1]]                             [2,  6]]

Forwards:

    dense 1   z      = [[1*1 + 3*1 + 0, 1*2 + 3*(-1) + 0]] = [[4, -1]]
    ReLU      a      = [[4, 0]]
    dense 2   logits = [[4*1 + 0*2 + 0, 4*(-1) + 0*6 + 8]] = [[4, 4]]
    loss      the probabilities are [[0.5, 0.5]], and -log(0.5) = 0.693

Backwards:

    loss      grad_logits = [[0.5 - 1, 0.5]] = [[-0.5, 0.5]]
    dense 2   is handed grad_logits, and needs a and w2:
              grad_w2 = [[4*(-0.5), 4*0.5], [0, 0]] = [[-2, 2], [0, 0]]
              grad_b2 = [-0.5, 0.5]
              grad_a  = [[-0.5*1 + 0.5*(-1), -0.5*2 + 0.5*6]] = [[-1, 2]]
    ReLU      is handed grad_a, and lets it through only where z > 0:
              grad_z  = [[-1, 0]]
    dense 1   is handed grad_z, and needs x and w1:
              grad_w1 = [[1*(-1), 0], [3*(-1), 0]] = [[-1, 0], [-3, 0]]
              grad_b1 = [-1, 0]

Check by nudging: w1[1, 0] = 1.001 makes z[0, 0] = 4.003 and the logits
[[4.003, 3.997]]. The loss falls to 0.690, by 3 * 0.001, as grad_w1 foretold.

Notice that each backward step needs the input that it had on the way forwards,
so keep those. For ReLU either z or a will do: they are positive in the same
places. More layers only repeat the pattern, and a lone layer has no ReLU.

Your earlier functions do all the arithmetic, and their rules hold: ReLU's slope
at 0 is 0, logits may reach 10,000 either way, and nothing is clipped.

Tools: the five functions imported below, and Python's lists. reversed(range(3))
counts 2, 1, 0, and items[::-1] is a copy of a list, back to front.

In Keras: `tape.gradient(loss, model.trainable_weights)`, inside `fit`.
"""

import numpy as np

from dense_backward import dense_backward
from dense_forward import dense_forward
from relu import relu, relu_backward
from softmax_cross_entropy import softmax_cross_entropy


def backprop(
    x: np.ndarray, labels: np.ndarray, layers: list[tuple[np.ndarray, np.ndarray]]
) -> tuple[float, list[tuple[np.ndarray, np.ndarray]]]:
    """Return (loss, grads): a number, and a list of (grad_weights, grad_bias).

    x: (batch, inputs)    labels: (batch,) integers
    layers: one or more (weights, bias), first to last; grads is in that order
    Any axis may have size 1. Leave the arguments unchanged, the list included.

    >>> first = (np.array([[1.0, 2.0], [1.0, -1.0]]), np.zeros(2))
    >>> second = (np.array([[1.0, -1.0], [2.0, 6.0]]), np.array([0.0, 8.0]))
    >>> x = np.array([[1.0, 3.0]])
    >>> loss, grads = backprop(x, np.array([0]), [first, second])
    >>> round(float(loss), 3)
    0.693
    >>> grad_w1, grad_b1 = grads[0]
    >>> np.allclose(grad_w1, [[-1, 0], [-3, 0]]), np.allclose(grad_b1, [-1, 0])
    (True, True)
    """
    raise NotImplementedError
