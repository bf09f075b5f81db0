"""Shapes: lay numbers out in rows and columns, and find them again.

A list of lists makes a table. Each direction in it is an axis: axis 0 runs
down, from row to row, and axis 1 runs across, from column to column. A stack
of tables has three axes. As in a list, -1 means the last, so axis -1 is the
last axis. The shape is a tuple of each axis's length, the rank (x.ndim) is the
number of axes, and the size is the number of elements. len gives the length of
axis 0.

>>> x = np.array([[1, 2, 3], [4, 5, 6]])
>>> x.shape, x.ndim, x.size, len(x)
((2, 3), 2, 6, 2)

To index, give a position for each axis, counted from 0: x[1, 0] is row 1,
column 0, which is 4. x[1] is that whole row. It has one axis, so its shape is
written (3,). A slice, start:stop, takes a range and leaves out the stop, as in
a list. A colon alone takes the whole axis:

>>> x[:, 1:]
array([[2, 3],
       [5, 6]])

Tools: x.reshape(3, 2) reads the elements row by row, and refills them row by
row into that shape. Write -1 for one length, and NumPy works it out. x.T, the
transpose, is different: it turns each row into a column. (.tolist() gives
plain lists, which print on one line.)

>>> x.reshape(3, -1).tolist()
[[1, 2], [3, 4], [5, 6]]
>>> x.T.tolist()
[[1, 4], [2, 5], [3, 6]]

These and slices can share their elements with x, so writing into one changes x.
Returning one is fine. For a new array to fill, np.zeros((2, 3)) holds 0.0s in
that shape, and np.ones((2, 3)) holds 1.0s. np.zeros_like(x) has the shape of x,
and holds integers if x does.
"""

import numpy as np


def measure(x: np.ndarray) -> tuple[int, int, int]:
    """Return the rank of x, its size, and the length of its last axis.

    x has rank 1 to 4. All three results are integers. To return several values
    as a tuple, put commas between them: `return a, b, c`.

    >>> np.allclose(measure(np.zeros((2, 4, 5))), (3, 40, 5))
    True
    """
    return x.ndim, x.size, x.shape[-1]


def trim_border(image: np.ndarray) -> np.ndarray:
    """Return a table without its first and last rows and columns.

    A line like the next gives the shapes of the arguments and the result.

    image: (rows, columns), each 3 or more    result: (rows - 2, columns - 2)

    >>> image = np.array([[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]])
    >>> np.allclose(trim_border(image), [[6, 7]])
    True
    """
    return image[1:-1, 1:-1]


def deal_cards(cards: np.ndarray, players: int) -> np.ndarray:
    """Deal out all the cards, one to each player in turn, round after round.

    Each player gets a row, with the cards in the order dealt. Cards are floats
    or integers, and none is left over.

    cards: (players * rounds,)    result: (players, rounds)

    >>> hands = deal_cards(np.array([1, 2, 3, 4, 5, 6]), 2)
    >>> np.allclose(hands, [[1, 3, 5], [2, 4, 6]])
    True
    """
    return cards.reshape(-1, players).T
