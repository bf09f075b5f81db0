"""The matrix product: multiply in pairs and add up, many times at once.

You buy 2 apples and 3 pears, at 4 and 5 coins each: 2*4 + 3*5 = 23. That is
the dot product of [2, 3] and [4, 5]: multiply matching elements, then add.
Most of a neural network's work is dot products.

An array with one axis is also called a vector, and one with two a matrix. The
matrix product takes the dot product of every row of one matrix with every
column of another. Row i and column j give the result's row i, column j. With
three shoppers and two shops, it gives every shopper's bill in every shop:

    amounts       prices        bills
    [2  3]        [4  1]        [2*4 + 3*5   2*1 + 3*6]     [23  20]
    [1  0]        [5  6]        [1*4 + 0*5   1*1 + 0*6]  =  [ 4   1]
    [0  2]                      [0*4 + 2*5   0*1 + 2*6]     [10  12]

A row on the left must be as long as a column on the right. So the two inner
lengths must match, and they disappear in the adding:

    (n, k) @ (k, m) gives (n, m)

Order matters: swap the two, and you get other numbers or an error. When the
axis to add along is on the wrong side of a matrix, transpose that matrix.
Write the shapes down first: (3, 5) and (3, 2) do not fit, but transposing the
first gives (5, 3) and (3, 2), which do.

Tools: the operator @ is the matrix product, and for two vectors it is their
dot product, a single number. * is not the same: it multiplies, but does not
add. .T transposes, turning the shape (n, k) into (k, n).

>>> u, v = np.array([1, 2]), np.array([10, 100])
>>> print(u * v, u @ v)
[ 10 200] 210

The arguments below hold floats or integers of either sign, and any length may
be 1.
"""

import numpy as np


def basket_price(amounts: np.ndarray, prices: np.ndarray) -> float:
    """Return what one basket costs, as a single number, unrounded.

    amounts, prices: (goods,)

    >>> round(float(basket_price(np.array([2, 3]), np.array([4, 5]))), 4)
    23.0
    """
    raise NotImplementedError


def shop_bills(amounts: np.ndarray, prices: np.ndarray) -> np.ndarray:
    """Return what each shopper would pay in each shop.

    amounts: (shoppers, goods)    prices: (goods, shops)
    result: (shoppers, shops)

    >>> amounts = np.array([[2, 3], [1, 0], [0, 2]])
    >>> bills = shop_bills(amounts, np.array([[4, 1], [5, 6]]))
    >>> np.allclose(bills, [[23, 20], [4, 1], [10, 12]])
    True
    """
    raise NotImplementedError


def row_dots(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Return the dot product of every row of a with every row of b.

    Row i of a and row j of b give the result's row i, column j.

    a: (n, k)    b: (m, k)    result: (n, m)

    >>> dots = row_dots(np.array([[1, 2], [3, 0]]), np.array([[4, 5], [0, 1]]))
    >>> np.allclose(dots, [[14, 2], [12, 0]])
    True
    """
    raise NotImplementedError
