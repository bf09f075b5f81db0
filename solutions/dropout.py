"""Dropout: silence units at random, so that none is relied on too much.

In training, each element is dropped with probability `rate`. The survivors are
scaled up, so that on average the next layer receives what it would have anyway.

The randomness comes in as an argument: `draws` holds one uniform number, from 0
up to but not including 1, for each element of x. Draw none of your own.

    training:   out = x / (1 - rate)   where draws >= rate, and otherwise 0
    inference:  out = x

A draw that equals the rate is kept, as in TensorFlow.

This is "inverted" dropout. The paper (Srivastava and others, 2014) scales down
at inference instead, and its p is the probability of keeping, not of dropping.

In Keras: `Dropout(rate)`, which does nothing unless called with
`training=True`, as it is by `fit`.
"""

import numpy as np


def dropout(x: np.ndarray, draws: np.ndarray, rate: float, training: bool = False) -> np.ndarray:
    """Return an array in the shape of x and draws, which have rank 1 to 4.

    0 <= rate < 1. Leave the arrays unchanged.

    >>> dropout(np.array([3.0, 6.0, -9.0]), np.array([0.9, 0.1, 0.25]), 0.25, training=True)
    array([  4.,   0., -12.])
    """
    if not training:
        return x
    kept = draws >= rate
    return np.where(kept, x / (1 - rate), 0.0)
