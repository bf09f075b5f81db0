"""Axes: sum up each row, or each column, in one number.

Here are the scores of two students (the rows) in three tests (the columns).
np.sum(x) adds all six, and gives 21. With axis=, it adds along that axis only:

>>> x = np.array([[1, 5, 3], [4, 2, 6]])
>>> np.sum(x, axis=0)
array([5, 7, 9])
>>> np.sum(x, axis=1)
array([ 9, 12])

The axis that you name is the one that disappears. From the shape (2, 3),
axis=0 runs down the rows and leaves (3,): one number for each column. axis=1
runs across and leaves (2,): one for each row. axis=-1 is the last axis,
whatever the rank.

With keepdims=True, the axis stays, with length 1. So the result keeps the rank
of x, which the next lesson puts to use. Here its shape is (1, 3):

>>> np.sum(x, axis=0, keepdims=True)
array([[5, 7, 9]])

Tools: np.sum, np.mean, np.max and np.argmax all take axis= and keepdims=.
np.mean is the average: the sum divided by how many were added. np.max is the
largest value. np.argmax is its position, counted from 0, and the first such
position if there is a tie. x.sum(axis=0) is short for np.sum(x, axis=0), and
likewise for the others.

>>> v = np.array([2, 7, 7, 1])
>>> print(np.mean(v), np.max(v), np.argmax(v))
4.25 7 1

Below, x holds floats or integers, which may be negative.
"""

import numpy as np


def column_means(x: np.ndarray) -> np.ndarray:
    """Return the mean of each column, unrounded.

    x: (rows, columns)    result: (columns,)

    >>> means = column_means(np.array([[1, 5, 3], [4, 2, 6]]))
    >>> np.allclose(means, [2.5, 3.5, 4.5])
    True
    """
    raise NotImplementedError


def row_winners(x: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return (values, positions): each row's largest value, and its column.

    In a tie, the first wins. positions holds integers.

    x: (rows, columns)    values, positions: (rows,)

    >>> values, positions = row_winners(np.array([[1, 5, 3], [4, 2, 6]]))
    >>> np.allclose(values, [5, 6]), np.allclose(positions, [1, 2])
    (True, True)
    """
    raise NotImplementedError


def row_totals(x: np.ndarray) -> np.ndarray:
    """Add along the last axis of x, and keep that axis, with length 1.

    x has rank 1 to 3: (3,) gives (1,), and (4, 2, 3) gives (4, 2, 1).

    >>> totals = row_totals(np.array([[1, 5, 3], [4, 2, 6]]))
    >>> totals.shape, np.allclose(totals, [[9], [12]])
    ((2, 1), True)
    """
    raise NotImplementedError
