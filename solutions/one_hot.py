"""One-hot labels: turn each class number into a row of zeros with a single 1.

A label such as 7 is a name, not an amount: class 7 is no nearer to class 8 than
to class 0. A classifier gives one probability for each class, so we write the
right answer in the same form, with all the probability on one class:

    out[i, c] = 1 if labels[i] == c, otherwise 0

Classes count from 0, where many textbooks count from 1. There is a column for
every class, even one that does not occur in this batch.

In Keras: `keras.utils.to_categorical(labels, num_classes)`.
"""

import numpy as np


def one_hot(labels: np.ndarray, num_classes: int) -> np.ndarray:
    """Return floats of shape (batch, num_classes). Either size may be 1.

    labels: (batch,), integers from 0 to num_classes - 1. Leave them unchanged.

    >>> one_hot(np.array([2, 0, 2]), 4)
    array([[0., 0., 1., 0.],
           [1., 0., 0., 0.],
           [0., 0., 1., 0.]])
    """
    rows = np.zeros((len(labels), num_classes))
    rows[np.arange(len(labels)), labels] = 1
    return rows
