"""Max pooling, backwards: the winner takes all the blame.

Pool this image with a pool_size of 2 and a stride of 1:

    [1 5]2      1[5 2]      out      = [5, 5]
    [3 0]4      3[0 4]      grad_out = [2, 7], say

Nudge the 3 by a tiny h. It is still below the 5, so no output moves, and nor
does the loss: its gradient is 0. So it is for every pixel that wins no window.

Nudge the 5 by h. An output is a copy of its winner, so both outputs move by h,
and the loss moves by 2 * h + 7 * h. The gradient of that pixel is 9:

    grad_x = 0 9 0
             0 0 0

So a maximum has a slope of 1 for its winner, and 0 for the rest. Start grad_x
at 0. For each image b, channel c and window (i, j), find the winner, and add
grad_out[b, i, j, c] at its place. The window's top left corner is at row
i * stride and column j * stride.

On a tie, all of it goes to the first of the equal maxima in reading order: top
row first, left to right.

The windows are those of max_pool2d. A stride of None means pool_size. "valid"
has no border, and with "same" the height and the width each have

    border = max((ceil(size / stride) - 1) * stride + pool_size - size, 0)

with border // 2 before the image and the rest after. The border never wins, and
is no part of grad_x.

Tools: those of max_pool, np.zeros_like, += and np.argmax. Without axis=, argmax
counts through all the elements in reading order, and gives the first maximum:
np.argmax([[0, 1, 2], [3, 8, 8]]) is 4. Python's divmod(4, 3) gives 4 // 3 and
4 % 3 together: (1, 1), the row and column of element 4 in rows of length 3.

In Keras, `fit` does this for each `MaxPooling2D`, and settles ties in the same
way. Some textbooks share the gradient out among the tied pixels instead.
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

    >>> x = np.array([[1.0, 5.0, 2.0], [3.0, 0.0, 4.0]]).reshape(1, 2, 3, 1)
    >>> grad_out = np.array([2.0, 7.0]).reshape(1, 1, 2, 1)
    >>> grad_x = max_pool2d_backward(x, grad_out, stride=1)
    >>> np.allclose(grad_x[0, :, :, 0], [[0, 9, 0], [0, 0, 0]])
    True
    """
    raise NotImplementedError
