"""Embedding: give each word a vector that training can move.

Words arrive as integers, whose sizes mean nothing. An embedding is a table with
one row of learned numbers for each word, and its forward pass is a lookup:

    out[position] = table[indices[position]]

That equals a one-hot row times the table, without the cost of all those zeros.

Backwards, each row of the table collects the gradient of every position that
looked it up. Integers have no gradient, so the table's is the only one:

    grad_table[w] = sum of grad_out[position] wherever indices[position] == w

An index may occur many times, and a row that was never used gets zeros. Divide
by nothing. Index 0 is a word like any other, not padding. Leave the arguments
unchanged, and keep nothing between calls.

In Keras: `Embedding(input_dim=words, output_dim=features)`.
"""

import numpy as np


def embedding(indices: np.ndarray, table: np.ndarray) -> np.ndarray:
    """Return the rows looked up, in the shape indices.shape + (features,).

    table: (words, features)
    indices: integers from 0 to words - 1, of rank 1 to 3, often (batch, steps)

    >>> embedding(np.array([2, 0]), np.array([[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]]))
    array([[5., 6.],
           [1., 2.]])
    """
    return table[indices]


def embedding_backward(indices: np.ndarray, table: np.ndarray, grad_out: np.ndarray) -> np.ndarray:
    """Return grad_table, shaped like table.

    grad_out: indices.shape + (features,), like embedding's result

    >>> grad_out = np.array([[1.0], [10.0], [100.0]])
    >>> embedding_backward(np.array([2, 0, 2]), np.ones((3, 1)), grad_out).tolist()
    [[10.0], [0.0], [101.0]]
    """
    grad_table = np.zeros_like(table)
    np.add.at(grad_table, indices, grad_out)  # unlike +=, this counts every repeat of an index
    return grad_table
