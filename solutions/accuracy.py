"""Accuracy: how often the network's first choice is right.

A network's choice for a sample is the class with the highest score. If several
share the highest score, it is the first of them, as in Keras.

    accuracy             = (samples whose choice is their label) / batch
    classification error = (samples whose choice is not)         / batch

Both are fractions from 0 to 1, not percentages. Only the order within a row
matters, so the scores may be probabilities or logits of any size and sign.

These are the numbers to report, but not to train on: a small change to a
weight seldom changes a choice, so their gradient is 0. Nor do they see how
near a miss was. The two networks below tie here, though cross-entropy gives
them 0.3757 and 1.0567.

In Keras: `metrics=["sparse_categorical_accuracy"]`.
"""

import numpy as np


def accuracy(labels: np.ndarray, y_pred: np.ndarray) -> float:
    """Return the fraction of the samples that are classified rightly.

    labels: (batch,) integers from 0    y_pred: (batch, classes)

    >>> dog_cat_dog = np.array([0, 1, 0])
    >>> round(accuracy(dog_cat_dog, np.array([[0.9, 0.1], [0.1, 0.9], [0.4, 0.6]])), 4)
    0.6667
    """
    choices = np.argmax(y_pred, axis=1)
    return float(np.mean(choices == labels))


def classification_error(labels: np.ndarray, y_pred: np.ndarray) -> float:
    """Return the fraction that are classified wrongly, from the same arguments.

    >>> dog_cat_dog = np.array([0, 1, 0])
    >>> first = np.array([[0.9, 0.1], [0.1, 0.9], [0.4, 0.6]])
    >>> second = np.array([[0.6, 0.4], [0.3, 0.7], [0.1, 0.9]])
    >>> [round(classification_error(dog_cat_dog, y), 4) for y in (first, second)]
    [0.3333, 0.3333]
    """
    return 1 - accuracy(labels, y_pred)
