"""Binary cross-entropy: the loss for yes-or-no questions.

A neuron with a sigmoid gives p, the probability of yes. That leaves 1 - p for
no. The loss is minus the natural logarithm, ln, of the probability given to the
true answer. Think of it as surprise: -ln(1) is 0, -ln(0.5) is 0.69, and
-ln(0.01) is 4.6. With the label y as 1 for yes and 0 for no:

    loss = -(y * ln(p) + (1 - y) * ln(1 - p))

For y = 1 only the first term is left, and for y = 0 only the second. A label
may also be soft, which means anywhere between. Then both terms count.

Each element is a question of its own, so rows need not sum to 1. The result is
the mean of the losses of all the elements.

A prediction may be exactly 0 or 1, and ln(0) is minus infinity. So p is y_pred
clipped to the range from 1e-7 to 1 - 1e-7. The labels are not clipped.

Tools: np.clip, np.log (which is ln) and np.mean.

In Keras: `loss="binary_crossentropy"`. It clips plain probabilities as we do.
Straight after a sigmoid layer, though, it works from the sigmoid's input, the
logit, and does not clip: for a true yes with a logit of -50, it gives 50.0
where clipping gives 16.118. Some textbooks add up a sample's outputs.
"""

import numpy as np


def binary_cross_entropy(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    """Return one number. Leave the arguments unchanged.

    y_true, y_pred: the same shape, rank 1 to 3. Any axis may have size 1.

    Is it a dog? The pictures show dog, cat, dog, and two networks answer. The
    first one's loss is the mean of -ln(0.9), -ln(1 - 0.1) and -ln(0.4):

    >>> y = np.array([1.0, 0.0, 1.0])
    >>> round(float(binary_cross_entropy(y, np.array([0.9, 0.1, 0.4]))), 4)
    0.3757
    >>> round(float(binary_cross_entropy(y, np.array([0.6, 0.3, 0.1]))), 4)
    1.0567
    """
    p = np.clip(y_pred, 1e-7, 1 - 1e-7)
    yes = y_true * np.log(p)
    no = (1 - y_true) * np.log(1 - p)
    return float(-np.mean(yes + no))
