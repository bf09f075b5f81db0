"""Normalization: give every feature a mean of 0 and a variance of 1.

A house has 3 rooms and costs 300,000. Left like that, the price would drown the
rooms. So we measure each feature once, on the data that we train on (adapt),
and then rescale all data with those same numbers (normalize):

    mean       = the sum of the feature's n values, divided by n
    variance   = the sum of their (value - mean)^2, divided by n
    normalized = (x - mean) / max(sqrt(variance), 1e-7)

The variance says how spread out the values are. For 1 and 5, the mean is 3 and
the variance is (4 + 4) / 2 = 4. Its square root is 2, so they become -1 and 1.

A constant feature has a variance of 0, so the max sets a floor: each feature is
divided by at least 1e-7, which is 0.0000001. Python's own max cannot do that
for an array. Add nothing, and clip no result. Values may be in the millions and
still lie close together, so do subtract before you square.

Here the features are the last axis, and the sums run over all the others: a
batch of colour images gets just three means, for red, green and blue.

Tools: .reshape, np.mean with axis=, np.sqrt, np.maximum and broadcasting.
np.var gives the variance, and takes axis= too: np.var(np.array([0, 6])) is 9.
In the shapes below, ... stands for any further axes, or none.

In Keras: `layer = Normalization()`, `layer.adapt(data)`, then `layer(x)`. Many
textbooks divide the variance by n - 1; Keras divides by n, as we do.
"""

import numpy as np


def adapt(data: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return (mean, variance), each of shape (features,). Leave data unchanged.

    data: (batch, ..., features), rank 2 to 4. Any axis may have size 1.

    >>> mean, variance = adapt(np.array([[1.0, 7.0], [5.0, 7.0]]))
    >>> np.allclose(mean, [3, 7]) and np.allclose(variance, [4, 0])
    True
    """
    raise NotImplementedError


def normalize(x: np.ndarray, mean: np.ndarray, variance: np.ndarray) -> np.ndarray:
    """Return a new array in the shape of x. Leave the arguments unchanged.

    x: (batch, ..., features), rank 2 to 4    mean, variance: (features,)

    >>> mean, variance = np.array([3.0, 7.0]), np.array([4.0, 0.0])
    >>> np.allclose(normalize(np.array([[6.0, 7.0]]), mean, variance), [1.5, 0])
    True
    """
    raise NotImplementedError
