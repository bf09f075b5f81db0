"""Layer normalization: standardize each example across its own features.

Batch normalization ties each example to the rest of its batch. Transformers
use this layer instead. Each row, which means the last axis, is standardized
with its own mean and variance, so there are no moving averages, and training
and inference are the same:

    mean     = the mean of the row
    variance = the mean of (x - mean)^2 in the row: divide by n, not n - 1

    out = gamma * (x - mean) / sqrt(variance + epsilon) + beta

gamma and beta are learned, one of each for every feature, and shared by all
rows. A row's variance may be 0: the row then comes out as beta.

In Keras: `LayerNormalization()`, whose epsilon is 1e-3. (PyTorch's is 1e-5.)
"""

import numpy as np


def layer_norm(
    x: np.ndarray, gamma: np.ndarray, beta: np.ndarray, epsilon: float = 1e-3
) -> np.ndarray:
    """Return out, in the shape of x, and leave the arguments unchanged.

    x is (..., features), of rank 1 to 3, and gamma and beta are (features,).
    Any axis may have size 1.

    >>> x = np.array([[1.0, 5.0], [30.0, 10.0]])
    >>> layer_norm(x, gamma=np.array([1.0, 2.0]), beta=np.zeros(2)).round(2)
    array([[-1.,  2.],
           [ 1., -2.]])
    """
    raise NotImplementedError
