"""Numerical gradient: measure a slope by nudging the input.

The gradient of f says how its result changes with each element of x. You can
measure it without calculus. Move one element up by a small h, then down by h,
while all the others stay where they were:

    grad[i] = (f(x with x[i] + h) - f(x with x[i] - h)) / (2 * h)

This is the central difference. Its error shrinks with h^2, where that of a
step to one side shrinks only with h. Use h as it is given, even if it is large.

Two calls of f for every element are far too slow for training, but they are
the standard test of a backward pass that you have derived by hand.

TensorFlow does the same in `tf.test.compute_gradient`. For training, Keras
gets exact gradients from `tf.GradientTape`.
"""

from collections.abc import Callable

import numpy as np

Function = Callable[[np.ndarray], float]  # given


def numerical_gradient(f: Function, x: np.ndarray, h: float = 1e-4) -> np.ndarray:
    """Return f's slopes in the shape of x, a float array of rank 1 or more.

    f takes one array in the shape of x, and returns one number. Leave x exactly
    as it was: adding h and taking it off again can change the last digit.

    >>> numerical_gradient(lambda x: x[0] ** 2 * x[1], np.array([3.0, 2.0])).round(3)
    array([12.,  9.])
    """
    raise NotImplementedError
