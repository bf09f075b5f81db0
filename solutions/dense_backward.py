"""A dense layer, backwards: share out the blame for the loss.

For sample b and output j, the forward pass made

    out[b, j] = x[b, 0] * weights[0, j] + x[b, 1] * weights[1, j] + ...
                + bias[j]

`grad_out[b, j]` is the slope of the loss for that output. You want its slope
for each weight and bias, to train them, and for each x, to hand back to the
layer before. Take two samples, one input, two outputs and a bias of 0:

    x = [[2],    weights = [[4, 5]]    out = [[ 8, 10],    grad_out = [[1, 10],
         [3]]                                 [12, 15]]                [2, -1]]

A weight. Nudge weights[0, 0] up by h. Two outputs move: out[0, 0] by 2 * h and
out[1, 0] by 3 * h, since a weight is multiplied by each sample's x. By the
chain rule these move the loss by 2 * h * 1 and by 3 * h * 2. Both happen, so
the loss moves by 8 * h, and the slope is 8. That is the rule for a number with
several paths to the loss: multiply along each path, then add the paths up.
In general, weights[i, j] has a path through output j of every sample:

    grad_weights[i, j] = x[0, i] * grad_out[0, j]
                       + x[1, i] * grad_out[1, j] + ...

A bias. Nudge bias[0] by h. The same two outputs move, but each by just h, so
the slope is 1 * 1 + 1 * 2 = 3. What is it for any bias[j] and any batch?

An input. Nudge x[0, 0] by h. Only its own sample moves: out[0, 0] by 4 * h and
out[0, 1] by 5 * h. The slope is 4 * 1 + 5 * 10 = 54. In general, x[b, i] has a
path through every output of sample b:

    grad_x[b, i] = grad_out[b, 0] * weights[i, 0]
                 + grad_out[b, 1] * weights[i, 1] + ...

Work out the other three slopes by hand, and compare with the example below.
Then look at the two long sums. Each is a dot product, so one matrix product
makes a whole gradient. Let the shapes guide you: a gradient has the shape of
the array that it belongs to, and the axis that is added up must be in the
middle, like k in (n, k) @ (k, m).

Do not divide by the batch size: if the loss is a mean, that division is
already in grad_out.

Tools: @, .T, and np.sum with axis=.

In Keras, `fit` does this for you, with `tf.GradientTape`.
"""

import numpy as np


def dense_backward(
    x: np.ndarray, weights: np.ndarray, grad_out: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return (grad_x, grad_weights, grad_bias); grad_bias is (outputs,).

    x: (batch, inputs)   weights: (inputs, outputs)   grad_out: (batch, outputs)
    Any axis may have size 1. Leave the arguments unchanged.

    >>> x, weights = np.array([[2.0], [3.0]]), np.array([[4.0, 5.0]])
    >>> grad_out = np.array([[1.0, 10.0], [2.0, -1.0]])
    >>> grad_x, grad_weights, grad_bias = dense_backward(x, weights, grad_out)
    >>> np.allclose(grad_x, [[54], [3]])
    True
    >>> np.allclose(grad_weights, [[8, 17]]), np.allclose(grad_bias, [3, 9])
    (True, True)
    """
    grad_x = grad_out @ weights.T
    grad_weights = x.T @ grad_out
    grad_bias = grad_out.sum(axis=0)
    return grad_x, grad_weights, grad_bias
