"""Convolution: slide one small set of weights across an image.

An edge looks the same wherever it is, so every window of the image can share
the same weights, the kernel. With the windows `stride` pixels apart:

    out[b, i, j, f] = bias[f] + sum over u, v and c of
        x[b, i * stride + u, j * stride + v, c] * kernel[u, v, c, f]

Unlike a textbook's convolution, this does not flip the kernel.

With padding="valid", only the windows that fit wholly inside the image count.
With padding="same", zeros are first put around the image. For the height and
the width in turn, where k is the kernel's size along that axis:

    "valid":  outputs = (size - k) // stride + 1
    "same":   outputs = ceil(size / stride)
              zeros   = max((outputs - 1) * stride + k - size, 0)

zeros // 2 of them go before the image (above, or to the left), the rest after.

In Keras: `Conv2D(filters, kernel_size, strides=1, padding="valid")`.
"""

import math

import numpy as np


def conv2d(
    x: np.ndarray, kernel: np.ndarray, bias: np.ndarray, stride: int = 1, padding: str = "valid"
) -> np.ndarray:
    """Return an array of shape (batch, out_height, out_width, filters).

    x: (batch, height, width, channels)    bias: (filters,)
    kernel: (kernel_height, kernel_width, channels, filters)

    Any size may be 1, and nothing need be square. The stride is 1 or more. The
    kernel may outgrow the image only with "same". Leave the arrays unchanged.

    >>> x = np.array([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]).reshape(1, 2, 3, 1)
    >>> kernel = np.array([10.0, 1.0]).reshape(1, 2, 1, 1)
    >>> conv2d(x, kernel, np.array([0.5]), padding="same")[0, :, :, 0]
    array([[12.5, 23.5, 30.5],
           [45.5, 56.5, 60.5]])
    """
    tall, wide, _, filters = kernel.shape
    if padding == "same":
        margins = _margins(x.shape[1], tall, stride), _margins(x.shape[2], wide, stride)
        x = np.pad(x, [(0, 0), *margins, (0, 0)])
    batch, height, width, _ = x.shape
    rows = (height - tall) // stride + 1
    columns = (width - wide) // stride + 1
    out = np.zeros((batch, rows, columns, filters), dtype=np.result_type(x, kernel))
    for i, j in np.ndindex(rows, columns):
        top, left = i * stride, j * stride
        window = x[:, top : top + tall, left : left + wide]
        out[:, i, j] = np.einsum("buvc,uvcf->bf", window, kernel)
    return out + bias


def _margins(size: int, k: int, stride: int) -> tuple[int, int]:
    """How many zeros "same" puts before and after one axis."""
    outputs = math.ceil(size / stride)
    zeros = max((outputs - 1) * stride + k - size, 0)
    return zeros // 2, zeros - zeros // 2
