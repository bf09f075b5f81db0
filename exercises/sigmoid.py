"""Sigmoid: squash any number into the range from 0 to 1.

A unit that answers a yes-or-no question must turn its score into a
probability. The sigmoid sends very negative scores towards 0, very positive
ones towards 1, and 0 to one half:

    sigmoid(x) = 1 / (1 + e^(-x))

It must give a number, never NaN or an error, for any x from -1000 to 1000. A
NumPy warning on the way to the right value does no harm.

In Keras: `activation="sigmoid"`.
"""

import numpy as np


def sigmoid(x: np.ndarray) -> np.ndarray:
    """Apply the sigmoid to each element of x, which has rank 1 to 3. Leave x unchanged.

    >>> sigmoid(np.array([-1000.0, 0.0, 2.0])).round(3)
    array([0.   , 0.5  , 0.881])
    """
    raise NotImplementedError
