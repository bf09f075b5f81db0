"""Softmax and cross-entropy in one step: the loss, and where training starts.

Done apart, softmax can round a tiny probability to 0, and its logarithm is
lost. Done together, nothing needs clipping. For a row of logits z whose true
class is k:

    loss     = log(e^z[0] + e^z[1] + ... ) - z[k]
    gradient = softmax(z), with 1 taken off at k

Return the mean of the rows' losses, and the gradient of that mean: each row
counts for 1 / batch of it.

Logits may be anywhere from -10,000 to 10,000, so a loss can be in the
thousands. As with softmax, adding one number to a whole row changes nothing.

In Keras: `SparseCategoricalCrossentropy(from_logits=True)`.
"""

import numpy as np


def softmax_cross_entropy(labels: np.ndarray, logits: np.ndarray) -> tuple[float, np.ndarray]:
    """Return (loss, grad_logits): one number, and an array in the shape of logits.

    labels: (batch,) integers    logits: (batch, classes)    Leave both unchanged.

    >>> loss, grad_logits = softmax_cross_entropy(np.array([0, 1]), np.zeros((2, 2)))
    >>> round(loss, 3)
    0.693
    >>> grad_logits
    array([[-0.25,  0.25],
           [ 0.25, -0.25]])
    """
    rows = np.arange(len(labels))
    shifted = logits - logits.max(axis=1, keepdims=True)
    log_probs = shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))
    loss = -np.mean(log_probs[rows, labels])
    grad = np.exp(log_probs)
    grad[rows, labels] -= 1
    return float(loss), grad / len(labels)
