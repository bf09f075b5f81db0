"""Adagrad: a step size for each parameter, which shrinks as it is used.

One learning rate seldom suits all parameters. Adagrad adds up the squares of
each one's gradients, and divides its step by the root of that total. Parameters
with large or frequent gradients slow down, while rarely used ones stay quick.
Element by element, with the second line using the new accumulator:

    accumulator = accumulator + grad^2
    param       = param - learning_rate * grad / sqrt(accumulator + epsilon)

Epsilon keeps the denominator above 0, and is not stored in the accumulator.
Keras has it inside the root, as here; many textbooks add it after the root.

Keras starts the accumulator at 0.1, and textbooks at 0. That is the caller's
choice: take it as it comes, which is never negative.

In Keras: `optimizer="adagrad"`.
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
    >>> [a.round(4) for a in adagrad_update(param, grad, total, learning_rate=0.5)]
    [array([0.7]), array([25.])]
    """
    raise NotImplementedError
