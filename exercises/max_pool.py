"""Max pooling: shrink an image, keeping the strongest response in each window.

That a filter found an edge matters more than exactly where. So slide a square
window of side pool_size, as in conv2d, and keep only its largest number:

    [1  5][-2 -4] 9       pool_size 2, stride 2       5 -1
    [3  2][-3 -1] 9       ---------------------->

There are no weights, and each image b and channel c is pooled on its own:

    out[b, i, j, c] = the largest x[b, i * stride + u, j * stride + v, c]
                      for u and v from 0 to pool_size - 1

A stride of None means pool_size, so by default the windows do not overlap.

With padding="valid", only windows wholly inside the image count, which is why
the 9s were lost. With "same", windows may hang over a border. For the height
and the width in turn:

    "valid":  outputs = (size - pool_size) // stride + 1
    "same":   outputs = ceil(size / stride)
              border  = max((outputs - 1) * stride + pool_size - size, 0)

border // 2 of it goes before the image (above, or to the left), the rest after.
The border is not zeros: it never wins, however negative the pixels are.

Tools: those of conv2d, and np.max, which also takes several axes at once.
np.inf is infinity, so -np.inf is below every number. np.pad can add something
other than zeros: np.pad([7], [(1, 2)], constant_values=4) is [4, 7, 4, 4].

In Keras: `MaxPooling2D(pool_size=2, strides=None, padding="valid")`.
"""

import math

import numpy as np


def max_pool2d(
    x: np.ndarray, pool_size: int = 2, stride: int | None = None, padding: str = "valid"
) -> np.ndarray:
    """Return an array of shape (batch, out_height, out_width, channels).

    x: (batch, height, width, channels)

    Any size may be 1. Windows may overlap or leave gaps, and may outgrow the
    image only with "same". Leave x unchanged.

    >>> x = np.array([[1.0, 5, -2, -4, 9], [3, 2, -3, -1, 9]])
    >>> x = x.reshape(1, 2, 5, 1)
    >>> np.allclose(max_pool2d(x)[0, :, :, 0], [[5, -1]])
    True
    >>> np.allclose(max_pool2d(x, padding="same")[0, :, :, 0], [[5, -1, 9]])
    True
    """
    raise NotImplementedError
