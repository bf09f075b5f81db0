"""Numerical gradient: measure a slope by nudging the input.

In line_gradient you nudged a parameter to see how the loss changed. The same
works for any function f that turns an array x into one number. Move one
element up by a small h, then down by h, while the others stay where they were.
That element's slope (its partial derivative) is the rise over the distance:

    slope = (f with the element up - f with the element down) / (2 * h)

The gradient holds one such slope for each element, so it has the shape of x.
Take f(x) = x[0]^2 * x[1] at x = [3, 2], with h = 0.1:

    x[0]:  f([3.1, 2]) = 19.22   f([2.9, 2]) = 16.82   2.4 / 0.2 = 12
    x[1]:  f([3, 2.1]) = 18.9    f([3, 1.9]) = 17.1    1.8 / 0.2 = 9

Calculus agrees: 2 * x[0] * x[1] is 12, and x[0]^2 is 9. Nudging only upwards
would have given (19.22 - 18) / 0.1 = 12.2, which is why we go both ways. This
is called the central difference. Use h as it is given, even if it is large.

Two calls of f for every element are far too slow for training. But they can
test every formula that you derive in the rest of this chapter.

Tools: np.zeros_like and .copy(). New: a loop over np.ndindex(shape) visits
every position, whatever the rank. For the shape (2, 2) it gives the tuples
(0, 0), (0, 1), (1, 0), (1, 1). A tuple works as an index: if where = (1, 0),
then a[where] is a[1, 0], and a[where] = 5.0 sets that one element.
The examples use np.allclose(a, b), which is True if a and b are equal but for
rounding. With atol=0.001 it forgives differences of up to that size.

TensorFlow does the same in `tf.test.compute_gradient`.
"""

from collections.abc import Callable

import numpy as np

Function = Callable[[np.ndarray], float]  # given


def numerical_gradient(f: Function, x: np.ndarray, h: float = 1e-4) -> np.ndarray:
    """Return f's slopes in the shape of x, a float array of rank 1 or more.

    f is a function: give it one array in the shape of x, and it returns one
    number. Leave x exactly as it was: adding h and taking it off again can
    change the last digit.

    >>> def f(x):
    ...     return x[0] ** 2 * x[1]
    >>> np.allclose(numerical_gradient(f, np.array([3.0, 2.0]), 0.1), [12, 9])
    True
    """
    grad = np.empty_like(x)
    for index in np.ndindex(x.shape):
        step = np.zeros_like(x)
        step[index] = h
        grad[index] = (f(x + step) - f(x - step)) / (2 * h)
    return grad
