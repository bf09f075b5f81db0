"""Embedding: give each word a row of numbers that training can move.

To feed text to a network, number the words: cat is 0, dog is 1, fish is 2. But
a fish is not twice a dog, so these indices are no use as inputs. An embedding
is a table with one row of learned features for each word: that word's vector.
Its forward pass replaces every index by a copy of that row:

    table                     indices     out
    row 0:  [1, 2]               2        [5, 6]
    row 1:  [3, 4]               0        [1, 2]
    row 2:  [5, 6]               2        [5, 6]

Backwards, grad_out says how fast the loss changes with each number of out. Say
that it is [[1, 2], [10, 20], [100, 200]].

Nudge the table's 5 by a tiny h. Its two copies, in the first and last rows of
out, each move by h, so the loss moves by 1 * h + 100 * h. Its gradient is 101.
Nudge the 3, and nothing moves, for nobody looked it up. Doing so for all six:

    grad_table
    row 0:  [ 10,  20]        from the second position
    row 1:  [  0,   0]        never used
    row 2:  [101, 202]        from the first and the third, added

So a copy has slope 1, and each row of the table collects the sum of grad_out
over all the positions that looked it up. Divide by nothing. An index cannot be
nudged, so it has no gradient.

Index 0 is a word like any other. Leave the arguments unchanged, and keep
nothing between calls.

Tools: picking rows by an array of indices, which may have any shape, and
np.zeros_like. Beware of repeats: if a is np.zeros(2), a[[1, 1]] += 5 adds only
once, and leaves [0, 5]. np.add.at(a, [1, 1], [5, 3]) adds every time, and would
leave [0, 8]. It changes a itself, returns None, and works on whole rows too.

In Keras: `Embedding(input_dim=words, output_dim=features)`.
"""

import numpy as np


def embedding(indices: np.ndarray, table: np.ndarray) -> np.ndarray:
    """Return the rows looked up, in the shape indices.shape + (features,).

    table: (words, features)
    indices: integers from 0 to words - 1, of rank 1 to 3. Indices of shape
    (4, 7), for 4 sentences of 7 words, give a result of shape (4, 7, features).

    >>> table = np.array([[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]])
    >>> out = embedding(np.array([2, 0, 2]), table)
    >>> np.allclose(out, [[5, 6], [1, 2], [5, 6]])
    True
    """
    return table[indices]


def embedding_backward(indices: np.ndarray, table: np.ndarray, grad_out: np.ndarray) -> np.ndarray:
    """Return grad_table, shaped like table.

    grad_out: indices.shape + (features,), like embedding's result

    >>> table = np.array([[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]])
    >>> grad_out = np.array([[1.0, 2.0], [10.0, 20.0], [100.0, 200.0]])
    >>> grad_table = embedding_backward(np.array([2, 0, 2]), table, grad_out)
    >>> np.allclose(grad_table, [[10, 20], [0, 0], [101, 202]])
    True
    """
    grad_table = np.zeros_like(table)
    np.add.at(grad_table, indices, grad_out)  # unlike +=, this counts every repeat of an index
    return grad_table
