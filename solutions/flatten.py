"""Flatten: lay each sample out as one row.

An image is a grid, but a dense layer wants one row of numbers for each sample.
The first axis of x counts the samples, and stays. All the others become one:

    (batch, 28, 28)     ->  (batch, 784)
    (batch, 32, 32, 3)  ->  (batch, 3072)
    (batch, 8)          ->  (batch, 8)      already flat
    (batch,)            ->  (batch, 1)      one number for each sample

The numbers keep their reading order, with the last axis changing fastest: an
image's first row, then its second, and a pixel's colours side by side. That is
NumPy's usual order; textbooks that stack the columns get another.

In Keras: `Flatten()`.
"""

import numpy as np


def flatten(x: np.ndarray) -> np.ndarray:
    """Return x as (batch, features), and leave x itself in its own shape.

    x has 1 to 5 axes (its rank). Any axis may have size 1, even the batch.

    >>> flatten(np.array([[[1.0, 2.0], [3.0, 4.0]], [[5.0, 6.0], [7.0, 8.0]]]))
    array([[1., 2., 3., 4.],
           [5., 6., 7., 8.]])
    """
    return x.reshape(len(x), -1)  # -1: whatever size is left
