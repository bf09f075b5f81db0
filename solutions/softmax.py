"""Softmax: turn a row of scores into probabilities.

A classifier ends with one score, or logit, for each class. Softmax makes them
all positive and scales them to sum to 1, keeping their order:

    softmax(z)[i] = e^z[i] / (e^z[0] + e^z[1] + ... )

Each row, which means the last axis, is treated on its own. Leave the logits
unchanged.

Logits may be as large as 10,000 or as small as -10,000, where e^z does not fit
in a float. The way out: adding one number to a whole row leaves its softmax as
it was.

In Keras: `activation="softmax"`.
"""

import numpy as np


def softmax(logits: np.ndarray) -> np.ndarray:
    """Return probabilities in the shape of logits: (..., classes), rank 1 to 3.

    >>> softmax(np.array([[0.0, 1.0], [5000.0, 5000.0]])).round(3)
    array([[0.269, 0.731],
           [0.5  , 0.5  ]])
    """
    shifted = logits - logits.max(axis=-1, keepdims=True)  # at most 0, so exp cannot overflow
    weights = np.exp(shifted)
    return weights / weights.sum(axis=-1, keepdims=True)
