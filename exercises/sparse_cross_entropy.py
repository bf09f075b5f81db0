"""Sparse cross-entropy: the same loss, from class numbers.

Data sets usually store a label as one integer, such as 2, rather than as the
one-hot row [0, 0, 1]. Such labels are called sparse. In cross-entropy, that
row's zeros wipe out every term but one. So for a sample whose label is k, with
ln for the natural logarithm:

    loss = -ln(p[k])

For the label 2 and p = [0.2, 0.3, 0.5], that is -ln(0.5) = 0.69. The result is
the mean of the samples' losses. As before, p is y_pred clipped to the range
from 1e-7 to 1 - 1e-7. A batch need not hold every class.

Tools: your one_hot and cross_entropy, which are imported below, and .shape. Or
pick out each p[k] with arrays of indices, and use np.clip, np.log and np.mean.

In Keras: `loss="sparse_categorical_crossentropy"`. It clips plain probabilities
too, then rescales each row to sum to 1: a tiny difference, which we leave out.
Straight after a softmax layer, it works from the logits, and does not clip: for
the logits [0, 50] and the label 0, it gives 50.0 where clipping gives 16.118.
"""

import numpy as np

from cross_entropy import cross_entropy
from one_hot import one_hot


def sparse_cross_entropy(labels: np.ndarray, y_pred: np.ndarray) -> float:
    """Return one number. Leave the arguments unchanged.

    labels: (batch,), integers from 0 to classes - 1
    y_pred: (batch, classes), rows sum to 1. Either size may be 1.

    The labels dog, cat, dog, and two networks that each get the last one wrong:

    >>> y = np.array([0, 1, 0])
    >>> first = np.array([[0.9, 0.1], [0.1, 0.9], [0.4, 0.6]])
    >>> second = np.array([[0.6, 0.4], [0.3, 0.7], [0.1, 0.9]])
    >>> [round(float(sparse_cross_entropy(y, p)), 4) for p in (first, second)]
    [0.3757, 1.0567]
    """
    raise NotImplementedError
