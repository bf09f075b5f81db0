"""Binary cross-entropy: the loss for yes-or-no questions.

A sigmoid unit gives one number, p, the probability of yes. That leaves 1 - p
for no. The loss is the surprise at whichever is true. For one label y, with
the natural logarithm:

    loss = -(y * log(p) + (1 - y) * log(1 - p))

Each element is a question of its own, so rows need not sum to 1. The result is
the mean over all the elements. (Some textbooks add up a sample's outputs.)

A label is usually 0 or 1, but may be soft: anywhere between. A prediction may
be exactly 0 or 1, and log(0) is not a number. So p is y_pred clipped to the
range from 1e-7 to 1 - 1e-7, as in Keras.

In Keras: `loss="binary_crossentropy"`.
"""

import numpy as np


def binary_cross_entropy(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    """Return one number. Both arrays have the same shape, of rank 1 to 3.

    Is it a dog? The pictures show dog, cat, dog, and two networks answer:

    >>> is_dog = np.array([1.0, 0.0, 1.0])
    >>> round(binary_cross_entropy(is_dog, np.array([0.9, 0.1, 0.4])), 4)
    0.3757
    >>> round(binary_cross_entropy(is_dog, np.array([0.6, 0.3, 0.1])), 4)
    1.0567
    """
    p = np.clip(y_pred, 1e-7, 1 - 1e-7)
    yes = y_true * np.log(p)
    no = (1 - y_true) * np.log(1 - p)
    return float(-np.mean(yes + no))
