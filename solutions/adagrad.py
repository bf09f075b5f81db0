"""Adagrad: a step size for each parameter, which shrinks as it is used.

One learning rate seldom suits all parameters: some have large slopes at every
step, and others small or rare ones. Adagrad keeps a running total for each, the
accumulator, of its squared slopes (squared, so that signs cannot cancel). It
divides the step by the square root of that total, so busy parameters slow down
while quiet ones stay quick. Element by element, with the second line using the
new accumulator:

    accumulator = accumulator + grad^2
    param       = param - learning_rate * grad / sqrt(accumulator + epsilon)

Epsilon is a tiny number (1e-7 is 0.0000001) that keeps you from dividing by 0.
It goes under the root, and is not stored in the accumulator.

Take param = 1, grad = 3, accumulator = 16 and a learning rate of 0.5. The new
accumulator is 16 + 9 = 25, and the new param is 1 - 0.5 * 3 / 5 = 0.7. The same
grad again would make the total 34, and the step only 0.26 in place of 0.3.

Your function takes one step, and remembers nothing. The caller keeps the
accumulator, which is never negative, and hands it back for the next step.

Tools: arithmetic on whole arrays, ** and np.sqrt.

In Keras: `optimizer="adagrad"`, which starts the accumulator at 0.1. Many
textbooks start it at 0, and add epsilon after the root.
"""

import numpy as np


def adagrad_update(
    param: np.ndarray,
    grad: np.ndarray,
    accumulator: np.ndarray,
    learning_rate: float = 0.001,
    epsilon: float = 1e-7,
) -> tuple[np.ndarray, np.ndarray]:
    """Return the new (param, accumulator).

    The three arrays have the same shape, of rank 1 or 2. Leave them unchanged.

    >>> param, grad, total = np.array([1.0]), np.array([3.0]), np.array([16.0])
    >>> param, total = adagrad_update(param, grad, total, learning_rate=0.5)
    >>> np.allclose(param, [0.7]), np.allclose(total, [25])
    (True, True)
    """
    new_accumulator = accumulator + grad**2
    step = learning_rate * grad / np.sqrt(new_accumulator + epsilon)
    return param - step, new_accumulator
