"""Normalization: give every feature a mean of 0 and a variance of 1.

A house has 3 rooms and costs 300,000. Left like that, the price would drown the
rooms. So we measure each feature once, on the training data (adapt), and then
rescale all data with those same numbers (normalize):

    mean     = the average of the feature's n values
    variance = the average of (value - mean)^2

    normalized = (x - mean) / max(sqrt(variance), 1e-7)

The features are the last axis, and the averages run over all the others: images
get one mean for each colour. The variance divides by n, not by the n - 1 of
many textbooks. Values may be in the millions and still lie close together.

A constant feature has a variance of 0. Keras avoids dividing by 0 with a floor
of 1e-7 under each feature's square root. It adds nothing, and clips no result.

In Keras: `layer = Normalization()`, `layer.adapt(data)`, then `layer(x)`.
"""

import numpy as np


def adapt(data: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return (mean, variance), each of shape (features,). Leave data unchanged.

    data: (batch, ..., features), rank 2 to 4. Any axis may have size 1.

    >>> adapt(np.array([[1.0, 7.0], [5.0, 7.0]]))
    (array([3., 7.]), array([4., 0.]))
    """
    rows = data.reshape(-1, data.shape[-1])
    mean = rows.mean(axis=0)
    variance = ((rows - mean) ** 2).mean(axis=0)
    return mean, variance


def normalize(x: np.ndarray, mean: np.ndarray, variance: np.ndarray) -> np.ndarray:
    """Return a new array in the shape of x. Leave the arguments unchanged.

    x: (batch, ..., features), rank 2 to 4    mean, variance: (features,)

    >>> normalize(np.array([[6.0, 7.0]]), np.array([3.0, 7.0]), np.array([4.0, 0.0]))
    array([[1.5, 0. ]])
    """
    spread = np.maximum(np.sqrt(variance), 1e-7)
    return (x - mean) / spread
