"""One-hot labels: turn each class number into a row of zeros with a single 1.

Some models predict a kind of thing, not an amount: is this a dog, a cat or a
bird? The kinds are classes, and such a model is a classifier. We number the
classes from 0. A sample's target is the number of its class, called its label.

But a label is only a name: bird (2) is not twice cat (1). So a classifier gives
each class a probability, from 0 (surely not) to 1 (certain), such as
[0.1, 0.7, 0.2]. To compare that with the label, we write the label in the same
form. Cat becomes [0, 1, 0], a one-hot row. For sample i and class c:

    out[i, c] = 1 if labels[i] == c, otherwise 0

There is a column for every class, even one that does not occur in this batch.

Tools: np.zeros, and a loop or arrays of indices. Whatever you can pick, you
can also assign to: if a is np.zeros(4), then a[np.array([0, 3])] = 9 makes it
[9, 0, 0, 9]. np.arange(3) is the array [0, 1, 2].

In Keras: `keras.utils.to_categorical(labels, num_classes)`. Many textbooks
count the classes from 1.
"""

import numpy as np


def one_hot(labels: np.ndarray, num_classes: int) -> np.ndarray:
    """Return floats of shape (batch, num_classes). Either size may be 1.

    labels: (batch,), integers from 0 to num_classes - 1. Leave them unchanged.

    >>> rows = one_hot(np.array([2, 0, 2]), 4)
    >>> np.allclose(rows, [[0, 0, 1, 0], [1, 0, 0, 0], [0, 0, 1, 0]])
    True
    """
    rows = np.zeros((len(labels), num_classes))
    rows[np.arange(len(labels)), labels] = 1
    return rows
