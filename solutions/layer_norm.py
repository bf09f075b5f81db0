"""Layer normalization: standardize each sample across its own features.

Batch normalization works down the columns, which ties each sample to the rest
of its batch. This layer works along each row, which means the last axis. A row
needs only its own numbers, so there are no moving averages, and training and
inference are the same:

    mean     = the mean of the row's n numbers
    variance = the mean of (x - mean)^2 in the row, so divide by n

    out = gamma * (x - mean) / sqrt(variance + epsilon) + beta

gamma and beta are learned, one of each for every feature, and shared by all
rows. With gamma = [1, 2] and beta = [0, 0]:

    row         mean   variance   standardized     out
    [ 1,  5]      3        4      about [-1,  1]   about [-1,  2]
    [30, 10]     20      100      about [ 1, -1]   about [ 1, -2]

epsilon is always added, under the root. So a row whose variance is 0 needs no
special care: it comes out as beta.

Tools: np.mean and np.var with axis= and keepdims=, and np.sqrt.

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
    >>> out = layer_norm(x, gamma=np.array([1.0, 2.0]), beta=np.zeros(2))
    >>> np.allclose(out, [[-1, 2], [1, -2]], atol=0.001)  # to within 0.001
    True
    """
    mean = x.mean(axis=-1, keepdims=True)
    variance = x.var(axis=-1, keepdims=True)
    x_hat = (x - mean) / np.sqrt(variance + epsilon)
    return gamma * x_hat + beta
