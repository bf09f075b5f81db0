"""Cross-entropy: the loss for choosing between classes.

A classifier is good if it gives the true class a high probability. So the loss
is minus the natural logarithm, ln, of that probability. Think of it as
surprise: -ln(1) is 0, -ln(0.5) is 0.69, and -ln(0.01) is 4.6. For one sample,
with its label as a row y_true and its probabilities as a row p:

    loss = -(y_true[0] * ln(p[0]) + y_true[1] * ln(p[1]) + ... )

A one-hot row, like [0, 1, 0], leaves only the true class's term. A row may also
be soft, like [0.1, 0.8, 0.1] for "probably class 1". Then every term counts.
The result is the mean of the samples' losses.

A prediction may be exactly 0, and ln(0) is minus infinity. So p is y_pred
clipped to the range from 1e-7 to 1 - 1e-7. The labels are not clipped.

Tools: np.clip, np.log (which is ln), np.sum with axis=, and np.mean.

In Keras: `loss="categorical_crossentropy"`. It clips plain probabilities as we
do. Straight after a softmax layer, though, it works from the logits, and does
not clip: for the logits [0, 50] and true class 0, it gives 50.0 where clipping
gives 16.118. You will do the same in softmax_cross_entropy.
"""

import numpy as np


def cross_entropy(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    """Return one number. Leave the arguments unchanged.

    y_true, y_pred: (batch, classes), rows sum to 1. Either size may be 1.

    The labels dog, cat, dog, and two networks that each get the last one wrong.
    The first one's loss is the mean of -ln(0.9), -ln(0.9) and -ln(0.4):

    >>> y_true = np.array([[1.0, 0.0], [0.0, 1.0], [1.0, 0.0]])
    >>> first = np.array([[0.9, 0.1], [0.1, 0.9], [0.4, 0.6]])
    >>> second = np.array([[0.6, 0.4], [0.3, 0.7], [0.1, 0.9]])
    >>> [round(float(cross_entropy(y_true, p)), 4) for p in (first, second)]
    [0.3757, 1.0567]
    """
    raise NotImplementedError
