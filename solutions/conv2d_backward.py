"""A convolution, backwards: each window hands its blame back.

grad_out says how fast the loss changes with each output of conv2d. We want the
same for each pixel, weight and bias. Take an image of one row, x = [3, 4, 6],
and one filter, w = [10, 1]. There are two windows:

    out[0] = x[0] * w[0] + x[1] * w[1] + bias       say grad_out[0] = 2
    out[1] = x[1] * w[0] + x[2] * w[1] + bias       and grad_out[1] = 5

Nudge x[1] by a tiny h. Then out[0] moves by w[1] * h, and out[1] by w[0] * h.
The loss moves by 2 times the first plus 5 times the second, which is 52 * h.
That is the chain rule: for every output that a number touched, multiply that
output's gradient by what the number was multiplied by, and add them all up.

             through out[0]   through out[1]   gradient
    x[0]         2 * 10                           20
    x[1]         2 * 1            5 * 10          52
    x[2]                          5 * 1            5
    w[0]         2 * 3            5 * 4           26
    w[1]         2 * 4            5 * 6           38
    bias         2                5                7

Now read the table by columns. Each output hands its gradient times the filter
to the pixels of its window, its gradient times the window to the filter, and
its gradient as it is to the bias.

More axes only bring more products. With p = i * stride + u and
q = j * stride + v, each product that went into out[b, i, j, f] was

    x[b, p, q, c] * kernel[u, v, c, f]

So start the gradients at 0, and visit those products again. Each of the two
factors gains grad_out[b, i, j, f] times the other factor. bias[f] gains that
gradient once for every output of filter f. A pixel that no window reached keeps
its 0. Do not divide by the batch size: grad_out already allows for that.

With padding="same", p and q count in the padded image, so work on that, and cut
the border off grad_x at the end. As in conv2d, an axis on which the kernel's
size is k has zeros // 2 before the image, and the rest after:

    zeros = max((ceil(size / stride) - 1) * stride + k - size, 0)

Tools: those of conv2d, and np.zeros_like. += adds into a slice of an array you
have made: if a is np.ones(3), then a[1:] += 5 turns it into [1, 6, 6].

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

    >>> x = np.array([3.0, 4.0, 6.0]).reshape(1, 1, 3, 1)
    >>> kernel = np.array([10.0, 1.0]).reshape(1, 2, 1, 1)
    >>> grad_out = np.array([2.0, 5.0]).reshape(1, 1, 2, 1)
    >>> grad_x, grad_kernel, grad_bias = conv2d_backward(x, kernel, grad_out)
    >>> np.allclose(grad_x[0, 0, :, 0], [20, 52, 5])
    True
    >>> np.allclose(grad_kernel[0, :, 0, 0], [26, 38])
    True
    >>> np.allclose(grad_bias, [7])
    True
    """
    _, height, width, _ = x.shape
    tall, wide, _, _ = kernel.shape
    above = below = left = right = 0
    if padding == "same":
        above, below = _margins(height, tall, stride)
        left, right = _margins(width, wide, stride)
        x = np.pad(x, [(0, 0), (above, below), (left, right), (0, 0)])
    grad_x, grad_kernel = np.zeros_like(x), np.zeros_like(kernel)
    for i, j in np.ndindex(grad_out.shape[1:3]):
        p, q = i * stride, j * stride
        window, blame = np.s_[:, p : p + tall, q : q + wide], grad_out[:, i, j]
        grad_x[window] += np.tensordot(blame, kernel, axes=(1, 3))  # adds up over f
        grad_kernel += np.tensordot(x[window], blame, axes=(0, 0))  # and over b
    grad_bias = grad_out.sum(axis=(0, 1, 2))
    return grad_x[:, above : above + height, left : left + width], grad_kernel, grad_bias


def _margins(size: int, k: int, stride: int) -> tuple[int, int]:
    """How many zeros "same" puts before and after one axis."""
    outputs = math.ceil(size / stride)
    zeros = max((outputs - 1) * stride + k - size, 0)
    return zeros // 2, zeros - zeros // 2
