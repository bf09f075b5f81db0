"""Max pooling, backwards: the winner takes all the blame.

Nudging a pixel changes a window's maximum only if that pixel is the maximum. So
start from zeros, and for every b, i, j and c, find the winner (p, q) of the
window whose corner is at (i * stride, j * stride), and add:

    grad_x[b, p, q, c] += grad_out[b, i, j, c]

Where windows overlap, one pixel may win several. A pixel that wins none gets 0.

On a tie, some textbooks share the gradient out. TensorFlow gives all of it to
the first of the equal maxima in reading order: top row first, left to right.

The windows are those of max_pool2d. A stride of None means pool_size. "valid"
has no border, and with "same" the windows lie on an image whose axes each have

    border = max((ceil(size / stride) - 1) * stride + pool_size - size, 0)

with border // 2 before the image and the rest after. The border never wins.

In Keras, `fit` does this for each `MaxPooling2D`, with `tf.GradientTape`.
"""

import math

import numpy as np


def max_pool2d_backward(
    x: np.ndarray,
    grad_out: np.ndarray,
    pool_size: int = 2,
    stride: int | None = None,
    padding: str = "valid",
) -> np.ndarray:
    """Return grad_x, shaped like x: (batch, height, width, channels).

    grad_out: (batch, out_height, out_width, channels), like max_pool2d's result

    Any size may be 1, and pixels tie only if they are exactly equal. The window
    may outgrow the image only with "same". Leave the arrays unchanged.

    >>> x = np.array([[1.0, 5.0, 9.0], [5.0, 2.0, 9.0]]).reshape(1, 2, 3, 1)
    >>> max_pool2d_backward(x, np.full((1, 1, 1, 1), 7.0))[0, :, :, 0]
    array([[0., 7., 0.],
           [0., 0., 0.]])
    """
    batch, height, width, channels = x.shape
    step = pool_size if stride is None else stride
    above = below = left = right = 0
    if padding == "same":
        above, below = _margins(height, pool_size, step)
        left, right = _margins(width, pool_size, step)
        x = np.pad(x, [(0, 0), (above, below), (left, right), (0, 0)], constant_values=-np.inf)
    grad_x = np.zeros_like(x)
    b, c = np.indices((batch, channels))
    for i, j in np.ndindex(grad_out.shape[1:3]):
        p, q = i * step, j * step
        area = np.s_[:, p : p + pool_size, q : q + pool_size]
        pixels = x[area].reshape(batch, pool_size**2, channels)  # in reading order
        u, v = divmod(pixels.argmax(axis=1), pool_size)  # argmax picks the first of a tie
        grad_x[area][b, u, v, c] += grad_out[:, i, j]
    return grad_x[:, above : above + height, left : left + width]


def _margins(size: int, k: int, stride: int) -> tuple[int, int]:
    """How much border "same" puts before and after one axis."""
    outputs = math.ceil(size / stride)
    border = max((outputs - 1) * stride + k - size, 0)
    return border // 2, border - border // 2
