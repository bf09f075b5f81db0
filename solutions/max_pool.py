"""Max pooling: shrink an image, keeping the strongest response in each window.

After a convolution, that a feature was found matters more than exactly where.
Pooling has no weights, and treats each image and each channel on its own:

    out[b, i, j, c] = the largest x[b, i * stride + u, j * stride + v, c]
                      for u and v from 0 to pool_size - 1

A stride of None means pool_size, so by default the windows do not overlap.

With padding="valid", only the windows that fit wholly inside the image count.
With padding="same", they may hang over a border, sized as in conv2d. For the
height and the width in turn:

    "valid":  outputs = (size - pool_size) // stride + 1
    "same":   outputs = ceil(size / stride)
              border  = max((outputs - 1) * stride + pool_size - size, 0)

border // 2 of it goes before the image (above, or to the left), the rest after.
The border is not zeros: it never wins, however negative the pixels are.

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

    >>> x = np.array([[1.0, 5.0, -2.0, -4.0, 9.0], [3.0, 2.0, -3.0, -1.0, 9.0]])
    >>> max_pool2d(x.reshape(1, 2, 5, 1))[0, :, :, 0]
    array([[ 5., -1.]])
    """
    step = pool_size if stride is None else stride
    if padding == "same":
        margins = [_margins(size, pool_size, step) for size in x.shape[1:3]]
        x = np.pad(x, [(0, 0), *margins, (0, 0)], constant_values=-np.inf)
    batch, height, width, channels = x.shape
    rows = (height - pool_size) // step + 1
    columns = (width - pool_size) // step + 1
    out = np.zeros((batch, rows, columns, channels), dtype=x.dtype)
    for i, j in np.ndindex(rows, columns):
        top, left = i * step, j * step
        window = x[:, top : top + pool_size, left : left + pool_size]
        out[:, i, j] = window.max(axis=(1, 2))
    return out


def _margins(size: int, k: int, stride: int) -> tuple[int, int]:
    """How much border "same" puts before and after one axis."""
    outputs = math.ceil(size / stride)
    border = max((outputs - 1) * stride + k - size, 0)
    return border // 2, border - border // 2
