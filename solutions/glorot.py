"""Glorot initialisation: random starting weights of just the right size.

Weights that start equal stay equal, so they start random. Too large, and the
signal grows with every layer; too small, and it fades. Glorot and Bengio (2010)
keep it steady both ways with a variance of 2 / (fan_in + fan_out), where fan_in
counts the layer's inputs and fan_out its outputs. Weights spread evenly from
-limit to limit have that variance when

    limit = sqrt(6 / (fan_in + fan_out))

The randomness is handed to you, as draws spread evenly over [0, 1). Stretch
each one along a straight line, so that 0 becomes -limit, 0.5 becomes 0, and 1
would become limit. Textbooks also call this Xavier initialisation, and some
count only fan_in; Keras counts both.

In Keras: `kernel_initializer="glorot_uniform"`, the default for `Dense`.
"""

import numpy as np


def glorot_uniform(draws: np.ndarray) -> np.ndarray:
    """Return a weight for each draw, in a new array of shape (fan_in, fan_out).

    draws: (fan_in, fan_out), in [0, 1). Either axis may have size 1.

    >>> glorot_uniform(np.array([[0.0, 0.5, 0.75, 0.25, 0.9]]))
    array([[-1. ,  0. ,  0.5, -0.5,  0.8]])
    >>> glorot_uniform(np.array([[0.0, 0.75]])).round(3)
    array([[-1.414,  0.707]])
    """
    fan_in, fan_out = draws.shape
    limit = (6 / (fan_in + fan_out)) ** 0.5
    return limit * (2 * draws - 1)
