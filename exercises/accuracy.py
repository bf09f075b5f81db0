"""Accuracy: how often the network's first choice is right.

A loss of 0.3757 means little to most people, but "right two times in three" is
clear. A network's choice for a sample is the class with the highest score in
that sample's row. If several share the highest, it is the first of them.

    accuracy             = (samples whose choice is their label) / batch
    classification error = (samples whose choice is not)         / batch

Both are fractions from 0 to 1, not percentages. Only the order within a row
matters, so the scores may be probabilities or logits of any size and sign.

These are the numbers to report, but not to train on: a nudge to a weight seldom
changes a choice, so their gradient is 0. Nor do they see how near a miss was.
The two networks below both choose 0, 1, 1 where the labels are 0, 1, 0. So they
tie here, though cross-entropy gives them 0.3757 and 1.0567.

Tools: np.argmax with axis=, which takes the first in a tie; ==, whose booleans
count as 0 and 1; and np.mean.

In Keras: `metrics=["sparse_categorical_accuracy"]`.
"""

import numpy as np


def accuracy(labels: np.ndarray, y_pred: np.ndarray) -> float:
    """Return the fraction that are right. Leave the arguments unchanged.

    labels: (batch,), integers from 0 to classes - 1
    y_pred: (batch, classes). Either size may be 1.

    >>> first = np.array([[0.9, 0.1], [0.1, 0.9], [0.4, 0.6]])
    >>> round(float(accuracy(np.array([0, 1, 0]), first)), 4)
    0.6667
    """
    raise NotImplementedError


def classification_error(labels: np.ndarray, y_pred: np.ndarray) -> float:
    """Return the fraction that are wrong, from the same arguments.

    >>> second = np.array([[0.6, 0.4], [0.3, 0.7], [0.1, 0.9]])
    >>> round(float(classification_error(np.array([0, 1, 0]), second)), 4)
    0.3333
    """
    raise NotImplementedError
