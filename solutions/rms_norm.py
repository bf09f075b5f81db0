"""RMSNorm: layer normalization, less the mean.

Layer normalization does two things to a row: it takes the mean away, and it
scales what is left to a size near 1. The scaling turns out to be what keeps a
deep network steady. So Llama, and most language models since, do only that,
and save some work. They have no beta either.

A row's size is its root mean square, or RMS: square each number, take the mean,
then the root. A row runs along the last axis, and each is treated on its own:

    mean_square = the mean of x^2 over the row's n numbers, so divide by n

    out = gamma * x / sqrt(mean_square + epsilon)

gamma is learned, one for every feature, and shared by all rows. With
gamma = [1, 2], and a tiny epsilon:

    row         mean_square   root    x / root       out
    [ 1,  7]         25         5     [0.2,  1.4]    [0.2,  2.8]
    [10, 70]       2500        50     [0.2,  1.4]    [0.2,  2.8]
    [-3, -3]          9         3     [ -1,   -1]    [ -1,   -2]

A row ten times as large gives the same result. And every number keeps its sign
until gamma acts, where layer normalization would turn the last row into zeros.

epsilon is always added, under the root. So a row of zeros needs no special
care: it comes out as zeros. In a real model a few numbers grow huge, so expect
any from -100,000 to 100,000.

Tools: np.mean with axis= and keepdims=, and np.sqrt. np.var and np.std are no
use here, since they take the mean away first: np.var([4, 4]) is 0.

In Keras: `RMSNormalization()`. The paper is Zhang and Sennrich (2019), "Root
Mean Square Layer Normalization".
"""

import numpy as np


def rms_norm(x: np.ndarray, gamma: np.ndarray, epsilon: float = 1e-6) -> np.ndarray:
    """Return out, in the shape of x, and leave the arguments unchanged.

    x is (..., features), floats of rank 1 to 3, and gamma is (features,).
    Any axis may have size 1.

    >>> x = np.array([[1.0, 7.0], [10.0, 70.0], [-3.0, -3.0]])
    >>> out = rms_norm(x, gamma=np.array([1.0, 2.0]))
    >>> np.allclose(out, [[0.2, 2.8], [0.2, 2.8], [-1, -2]])
    True
    """
    mean_square = (x**2).mean(axis=-1, keepdims=True)
    return gamma * x / np.sqrt(mean_square + epsilon)
