"""Softmax: turn a row of scores into probabilities.

A classifier's last layer has one neuron for each class. Their outputs are
scores, called logits: any numbers, higher for a likelier class. Probabilities
must not be negative, and must sum to 1. So for a row of logits z, softmax
raises e to each, and divides by the total:

    softmax(z)[i] = e^z[i] / (e^z[0] + e^z[1] + ... )

The logits [0, 1] become [1, 2.718], whose total is 3.718, and then
[0.269, 0.731]. A row runs along the last axis, and each is treated on its own.

Logits may lie anywhere from -10,000 to 10,000. But e^z overflows to inf from
about z = 710, and rounds to 0 below about -745. Both inf / inf and 0 / 0 are
nan. The way out: e^(z - c) is e^z / e^c, and the e^c cancels in the fraction.
So you may subtract any one number c from a whole row: [5000, 5001] has the same
softmax as [0, 1]. Which c makes a row safe, whatever is in it?

Tools: np.exp, and np.max and np.sum with axis=. With keepdims=True, a result
for each row broadcasts back against the rows.

In Keras: `activation="softmax"`.
"""

import numpy as np


def softmax(logits: np.ndarray) -> np.ndarray:
    """Return probabilities in the shape of logits. Leave the logits unchanged.

    logits: (..., classes), rank 1 to 3. Any axis may have size 1.

    >>> p = softmax(np.array([[0.0, 1.0], [5000.0, 5000.0]]))
    >>> np.allclose(p, [[0.269, 0.731], [0.5, 0.5]], atol=0.001)
    True
    """
    shifted = logits - logits.max(axis=-1, keepdims=True)  # at most 0, so exp cannot overflow
    weights = np.exp(shifted)
    return weights / weights.sum(axis=-1, keepdims=True)
