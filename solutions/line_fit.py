"""The training loop: step against the gradient, and the line learns.

Picture the loss as a bowl, with a height for each pair (m, c). The gradient
points uphill, so step the other way. It only tells you about the ground
nearby, so first scale it by a small positive number, the learning rate:

    new m = m - learning_rate * grad_m
    new c = c - learning_rate * grad_c

That is one step of gradient descent. Both parameters move by the same
gradient, found from all the samples before either moves. At the new place the
slope is different, so find the gradient again, step again, and so on. This is
the training loop, and it is how neural networks learn too.

With x = [3, 1], targets y = [5, 4] and a learning rate of 0.1:

    steps taken    m      c      loss    grad_m   grad_c
        0          2      1      2.5       5        1
        1          1.5    0.9    1.36     -0.4     -1.2
        2          1.54   1.02   1.2416

Too small a learning rate crawls. Too large a one jumps across the bowl and
lands higher each time, so the loss blows up. Your function does not judge: it
takes exactly the steps that it is asked for, even if the loss rises or hardly
changes.

Tools: a for loop over range, and your line_gradient. `a, b = f()` unpacks the
tuple that f returns. Afterwards, watch your line learn with `kata lab line`.

In Keras, the loop is `model.fit`, and the step is `optimizers.SGD`.
"""

import numpy as np

from line_gradient import line_gradient


def line_fit(
    x: np.ndarray, y: np.ndarray, m: float, c: float, learning_rate: float, steps: int
) -> tuple[float, float]:
    """Start from the given m and c, and return (m, c) after `steps` steps.

    x and y are floats of shape (samples,), with one or more samples. Leave
    them unchanged. steps may be 0, and then m and c come back as they were.

    >>> x, y = np.array([3.0, 1.0]), np.array([5.0, 4.0])
    >>> np.allclose(line_fit(x, y, 2.0, 1.0, 0.1, 2), (1.54, 1.02))
    True
    """
    for _ in range(steps):
        grad_m, grad_c = line_gradient(x, y, m, c)
        m = m - learning_rate * grad_m
        c = c - learning_rate * grad_c
    return m, c
