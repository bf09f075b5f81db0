"""Convolution: slide one small set of weights across an image.

An edge looks the same wherever it is, so one small grid of weights, a filter,
can look for it everywhere. Lay the filter on a window of the image, multiply
each pixel by the weight on top of it, add up, and move `stride` pixels on:

    filter     its four windows, with a stride of 1      out
     1  0      [1 2]3     1[2 3]     1 2 3     1 2 3     51 62
     0 10      [4 5]6     4[5 6]    [4 5]6     4[5 6]    84 95
                7 8 9     7 8 9     [7 8]9     7[8 9]

The first gives 1*1 + 2*0 + 4*0 + 5*10 = 51. A pixel may hold several numbers,
its channels (red, green, blue), and a filter has a weight for each. The kernel
holds all the filters, and each has one bias. For image b and filter f, the
window i strides down and j strides across gives

    out[b, i, j, f] = bias[f] + the sum, over rows u, columns v, channels c, of
        x[b, i * stride + u, j * stride + v, c] * kernel[u, v, c, f]

With padding="valid", only windows wholly inside the image count. With "same",
a border of zeros is added first. For the height and the width in turn, where
size is the image's and k is the kernel's:

    "valid":  outputs = (size - k) // stride + 1
    "same":   outputs = ceil(size / stride)
              zeros   = max((outputs - 1) * stride + k - size, 0)

That is how far the last window would stick out. zeros // 2 of them go before
the image (above, or to the left), and the rest after: 3 are split as 1 and 2.

Tools: loops, slices and np.sum, which takes several axes as axis=(1, 2).
Assigning to a slice, a[:, 0] = 7, fills that part of an array you have made.
math.ceil(2.5) rounds up to 3. np.pad adds zeros, given a (before, after) pair
for each axis: np.pad([[7]], [(0, 1), (2, 0)]) is [[0, 0, 7], [0, 0, 0]].

In Keras: `Conv2D(filters, kernel_size, strides=1, padding="valid")`. Maths
textbooks flip the kernel first. Neural networks do not.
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

    >>> x = np.array([[1.0, 2, 3], [4, 5, 6], [7, 8, 9]]).reshape(1, 3, 3, 1)
    >>> kernel = np.array([[1.0, 0], [0, 10]]).reshape(2, 2, 1, 1)
    >>> out = conv2d(x, kernel, np.zeros(1))
    >>> np.allclose(out[0, :, :, 0], [[51, 62], [84, 95]])
    True
    >>> out = conv2d(x, kernel, np.zeros(1), stride=2, padding="same")
    >>> np.allclose(out[0, :, :, 0], [[51, 3], [7, 9]])
    True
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
        out[:, i, j] = np.tensordot(window, kernel, axes=3)  # adds up over u, v and c
    return out + bias


def _margins(size: int, k: int, stride: int) -> tuple[int, int]:
    """How many zeros "same" puts before and after one axis."""
    outputs = math.ceil(size / stride)
    zeros = max((outputs - 1) * stride + k - size, 0)
    return zeros // 2, zeros - zeros // 2
