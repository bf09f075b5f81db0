"""A convolution, backwards: each window hands its blame back.

In the forward pass, out[b, i, j, f] took bias[f] and, for every u, v and c, the
product of x[b, p, q, c] and kernel[u, v, c, f], where p = i * stride + u and
q = j * stride + v. So start from zeros, and for each of those products add:

    grad_x[b, p, q, c]      += grad_out[b, i, j, f] * kernel[u, v, c, f]
    grad_kernel[u, v, c, f] += grad_out[b, i, j, f] * x[b, p, q, c]

    grad_bias[f] = sum over b, i and j of  grad_out[b, i, j, f]

A pixel that no window reached gets 0. Do not divide by the batch size.

With padding="same", p and q count in the padded image, whose border is left out
of grad_x. As in conv2d, an axis on which the kernel's size is k has

    zeros = max((ceil(size / stride) - 1) * stride + k - size, 0)

with zeros // 2 of them before the image and the rest after. "valid" has none.

In Keras, `fit` does this for each `Conv2D`, with `tf.GradientTape`.
"""

import math

import numpy as np


def conv2d_backward(
    x: np.ndarray, kernel: np.ndarray, grad_out: np.ndarray, stride: int = 1, padding: str = "valid"
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return (grad_x, grad_kernel, grad_bias), shaped like x, kernel and bias.

    x: (batch, height, width, channels)
    kernel: (kernel_height, kernel_width, channels, filters)
    grad_out: (batch, out_height, out_width, filters), like conv2d's result

    Any size may be 1, and nothing need be square. The stride is 1 or more. The
    kernel may outgrow the image only with "same". Leave the arrays unchanged.

    >>> x = np.array([1.0, 2.0, 3.0]).reshape(1, 1, 3, 1)
    >>> kernel = np.array([10.0, 1.0]).reshape(1, 2, 1, 1)
    >>> [grad.ravel() for grad in conv2d_backward(x, kernel, np.ones((1, 1, 2, 1)))]
    [array([10., 11.,  1.]), array([3., 5.]), array([2.])]
    """
    raise NotImplementedError
