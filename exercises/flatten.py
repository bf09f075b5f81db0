"""Flatten: lay each sample out as one row.

A grey image is a grid of pixels, of shape (height, width). A colour image has
a third axis, for each pixel's red, green and blue. A batch puts one more axis
in front, which counts the samples: in a shape, "batch" stands for that count.

The models that we build next want a table, with a row for each sample and a
column for each feature. So the first axis stays, and the others become one:

    (batch, 28, 28)     ->  (batch, 784)    since 28 * 28 = 784
    (batch, 32, 32, 3)  ->  (batch, 3072)
    (batch, 8)          ->  (batch, 8)      already flat
    (batch,)            ->  (batch, 1)      one number for each sample

The numbers keep their reading order, with the last axis changing fastest: an
image's first row, then its second, and a pixel's colours side by side.

Tools: len or .shape, and .reshape, which keeps that reading order. It works
out a size given as -1 for you.

In Keras: `Flatten()`. Textbooks that stack the columns get another order.
"""

import numpy as np


def flatten(x: np.ndarray) -> np.ndarray:
    """Return x as (batch, features), and leave x itself in its own shape.

    x has rank 1 to 5. Any axis may have size 1, even the batch.

    >>> images = np.array([[[1.0, 2.0], [3.0, 4.0]], [[5.0, 6.0], [7.0, 8.0]]])
    >>> np.allclose(flatten(images), [[1, 2, 3, 4], [5, 6, 7, 8]])
    True
    """
    raise NotImplementedError
