"""Cross-entropy: the loss for choosing between classes.

It measures surprise. Giving the true class probability 1 costs nothing, and the
cost climbs steeply as that probability nears 0. For one sample, with the
natural logarithm:

    loss = -(y_true[0] * log(p[0]) + y_true[1] * log(p[1]) + ... )

The result is the mean of that over the batch. Since log(0) is not a number, p
is y_pred clipped to the range from 1e-7 to 1 - 1e-7, as in Keras.

A row of y_true is often one-hot, like [0, 1, 0], but it may be soft, like
[0.1, 0.8, 0.1].

In Keras: `loss="categorical_crossentropy"`.
"""

import numpy as np


def cross_entropy(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    """Return one number. Both arrays are (batch, classes), and their rows sum to 1.

    Leave them unchanged. Either axis may have size 1.

    The labels dog, cat, dog, and two networks that each get the last one wrong:

    >>> labels = np.array([[1.0, 0.0], [0.0, 1.0], [1.0, 0.0]])
    >>> round(cross_entropy(labels, np.array([[0.9, 0.1], [0.1, 0.9], [0.4, 0.6]])), 4)
    0.3757
    >>> round(cross_entropy(labels, np.array([[0.6, 0.4], [0.3, 0.7], [0.1, 0.9]])), 4)
    1.0567
    """
    raise NotImplementedError
