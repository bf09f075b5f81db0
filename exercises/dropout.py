"""Dropout: silence outputs at random, so that none is relied on too much.

A network can learn its training samples by heart, and then fail on new ones.
That is overfitting. Dropout fights it: in training, each element of a layer's
output x is dropped, which means set to 0, with probability `rate`.

With a rate of 0.25, only 0.75 of the elements are expected to survive. Dividing
them by 0.75 makes up for the rest: on average, the next layer gets as much as
before. So inference, which means using the trained network to predict, needs
no dropping and no scaling.

The randomness comes in as an argument. `draws` holds a random number for each
element of x, spread evenly from 0 up to but not including 1. A draw is below
0.25 a quarter of the time, so it can decide. Draw none of your own.

    training:   out = x / (1 - rate)   where draws >= rate, and otherwise 0
    inference:  out = x

A draw that equals the rate is kept. With a rate of 0.25:

    x        3     6     -9
    draws    0.9   0.1    0.25
    out      4     0    -12

Tools: a comparison, to make a mask, and np.where.

In Keras: `Dropout(rate)`, which does nothing unless called with
`training=True`, as it is by `fit`. The paper (Srivastava and others, 2014)
scales down at inference instead, and its p is the probability of keeping.
"""

import numpy as np


def dropout(x: np.ndarray, draws: np.ndarray, rate: float, training: bool = False) -> np.ndarray:
    """Return an array in the shape of x and draws, which have rank 1 to 4.

    0 <= rate < 1, and training=False means inference. Leave the arrays
    unchanged.

    >>> x, draws = np.array([3.0, 6.0, -9.0]), np.array([0.9, 0.1, 0.25])
    >>> np.allclose(dropout(x, draws, 0.25, training=True), [4, 0, -12])
    True
    """
    raise NotImplementedError
