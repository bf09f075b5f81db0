"""Sparse cross-entropy: the same loss, from class numbers.

Data sets usually store a label as one integer, such as 2, rather than as the
one-hot row [0, 0, 1]. In cross-entropy, that row's zeros wipe out every term
but one. So for a sample whose label is k, with the natural logarithm:

    loss = -log(p[k])

The result is the mean of that over the batch. As before, p is y_pred clipped
to the range from 1e-7 to 1 - 1e-7. A batch need not hold every class.

You can pick out each p[k] by indexing, or build on your one_hot and
cross_entropy.

In Keras: `loss="sparse_categorical_crossentropy"`. It also rescales each
clipped row to sum to 1, which makes a tiny difference. Leave that out.
"""

import numpy as np

from cross_entropy import cross_entropy
from one_hot import one_hot


def sparse_cross_entropy(labels: np.ndarray, y_pred: np.ndarray) -> float:
    """Return one number.

    labels: (batch,) integers from 0    y_pred: (batch, classes), rows sum to 1

    Two networks that each get the last of three pictures wrong:

    >>> dog_cat_dog = np.array([0, 1, 0])
    >>> first = np.array([[0.9, 0.1], [0.1, 0.9], [0.4, 0.6]])
    >>> second = np.array([[0.6, 0.4], [0.3, 0.7], [0.1, 0.9]])
    >>> [round(sparse_cross_entropy(dog_cat_dog, y), 4) for y in (first, second)]
    [0.3757, 1.0567]
    """
    raise NotImplementedError
