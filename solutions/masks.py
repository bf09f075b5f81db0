"""Masks: ask a question of every element, and choose by the answers.

Python's `if` wants one True or False, so it cannot decide for a whole array.
A comparison (>, >=, <, <=, == or !=) gives an array of booleans instead, one
for each element. That is a mask. In sums and products, True counts as 1 and
False as 0. As an index, a mask picks the elements where it is True:

>>> x = np.array([3, 8, 5])
>>> x > 4
array([False,  True,  True])
>>> (x > 4) * 10
array([ 0, 10, 10])
>>> x[x > 4]
array([8, 5])

An array of integers can be an index too. One such array picks whole rows, in
its order. Two are read in pairs, a row and a column: here t[2, 0] and t[0, 1].

>>> t = np.array([[1, 2], [3, 4], [5, 6]])
>>> t[np.array([2, 0])].tolist()
[[5, 6], [1, 2]]
>>> t[np.array([2, 0]), np.array([0, 1])]
array([5, 2])

Tools: np.arange(n) is the array 0, 1, ..., n - 1, so as the first of such a
pair it visits each of n rows once. np.where(mask, a, b) builds a new array
from a where the mask is True, and from b elsewhere; each may be an array or a
number. Three common choices have names of their own:

    np.where(x > 4, 1, -1)   gives [-1, 1, 1]
    np.maximum(x, 4)         gives [4, 8, 5]   the larger of each pair
    np.minimum(x, 4)         gives [3, 4, 4]   the smaller of each pair
    np.clip(x, 4, 6)         gives [4, 6, 5]   held between 4 and 6

Do not confuse np.maximum with np.max, which finds one array's largest element.
"""

import numpy as np


def count_above(x: np.ndarray, limit: float) -> int:
    """Count the elements of x that are above limit. Equal is not above.

    x has rank 1 to 3. The result is one integer, Python's or NumPy's.

    >>> int(count_above(np.array([[1.0, 5.0], [2.0, 7.0]]), 2.0))
    2
    """
    return int(np.sum(x > limit))


def fill_gaps(readings: np.ndarray, backup: np.ndarray) -> np.ndarray:
    """Return a new array, with backup's value wherever a reading is negative.

    A rain gauge reports a negative number when it fails; 0 is a good reading.
    Both arrays hold floats, in one shape of rank 1 to 3. Leave them unchanged.

    >>> rain = fill_gaps(np.array([2.0, -1.0, 0.0]), np.array([7.0, 8.0, 9.0]))
    >>> np.allclose(rain, [2, 8, 0])
    True
    """
    return np.where(readings < 0, backup, readings)


def pick_per_row(x: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """Return one element of each row: from row i, the one in column columns[i].

    x: (n, m)    columns: (n,), integers from 0 to m - 1    result: (n,)

    >>> x = np.array([[1, 2, 3], [4, 5, 6]])
    >>> np.allclose(pick_per_row(x, np.array([2, 0])), [3, 4])
    True
    """
    return x[np.arange(len(x)), columns]
