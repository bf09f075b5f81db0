"""Broadcasting: do arithmetic on arrays of different shapes.

In x + 1, one number serves every element. In the same way, one row can serve
every row of a table. This is called broadcasting:

>>> x = np.array([[1, 2, 3], [4, 5, 6]])
>>> x + np.array([10, 20, 30])
array([[11, 22, 33],
       [14, 25, 36]])

NumPy lines the two shapes up from the right. Each pair of lengths must be
equal, or one of them must be 1, and that one stretches: its values are
repeated. A missing axis counts as 1.

    (2, 3) with   (3,) gives (2, 3)    the same row for every row
    (2, 3) with (2, 1) gives (2, 3)    the same column for every column
    (2, 1) with   (3,) gives (2, 3)    a column against a row: both stretch
    (2, 3) with   (2,) is an error     3 meets 2

So an array with one axis always acts as a row. To give each row a number of
its own, stand those numbers up as a column. Beware of square tables: (3, 3)
with (3,) raises no error, even if you meant a column.

Tools: None in an index adds an axis of length 1. If v has shape (2,), then
v[:, None] is a column, (2, 1), and v[None, :] is a row, (1, 2). v.T does not
help, since v has only one axis. np.sum with keepdims=True also leaves an axis
of length 1, ready to stretch.

>>> v = np.array([100, 200])
>>> v[:, None] + np.array([1, 2, 3])
array([[101, 102, 103],
       [201, 202, 203]])

The arguments below hold floats or integers, and any length may be 1.
"""

import numpy as np


def scale_rows(x: np.ndarray, factors: np.ndarray) -> np.ndarray:
    """Return a new table in which row i of x is multiplied by factors[i].

    x: (rows, columns)    factors: (rows,)    result: (rows, columns)

    >>> scaled = scale_rows(np.array([[1, 2], [3, 4]]), np.array([10, -1]))
    >>> np.allclose(scaled, [[10, 20], [-3, -4]])
    True
    """
    raise NotImplementedError


def difference_table(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Return a table that holds a[i] - b[j] in row i, column j.

    a: (n,)    b: (m,)    result: (n, m)

    >>> table = difference_table(np.array([10, 2]), np.array([1, 2, 3]))
    >>> np.allclose(table, [[9, 8, 7], [1, 0, -1]])
    True
    """
    raise NotImplementedError


def row_shares(x: np.ndarray) -> np.ndarray:
    """Divide each element by the total of its row, so that each row sums to 1.

    x: (rows, columns), all above 0    result: floats, in the same shape

    >>> shares = row_shares(np.array([[1, 3], [5, 5]]))
    >>> np.allclose(shares, [[0.25, 0.75], [0.5, 0.5]])
    True
    """
    raise NotImplementedError
