"""Softmax and cross-entropy in one step: the loss, and its gradient.

Done apart, softmax can round a tiny probability to 0, whose logarithm is lost.
Done together, nothing needs clipping, and the gradient is simple too.

The loss. Take one row of logits z, whose label (its true class) is k:

    total = e^z[0] + e^z[1] + ...        p[i] = e^z[i] / total

The natural logarithm turns division into subtraction, and undoes e^, so

    log(p[i]) = z[i] - log(total)
    loss      = -log(p[k]) = log(total) - z[k]

The gradient. How does that loss move with one logit, z[i]? Take its two terms
in turn. The first is a chain of two links:

    z[i]  -> total         slope e^z[i], as only one term of total moves
    total -> log(total)    slope 1 / total

Their product is e^z[i] / total, which is just p[i]. The second term, -z[k],
adds a slope of -1 if i is k, and nothing for any other logit.

Take z = [0, log(3)] and k = 0. Then total = 1 + 3 = 4, and p = [0.25, 0.75]:

    loss   = log(4) - 0 = 1.3863
    slopes = [0.25 - 1, 0.75] = [-0.75, 0.75]

Check by nudging: z[0] = 0.01 gives a loss of 1.3788, down by 0.75 * 0.01.

The batch. Return the mean of the rows' losses, and the gradient of that mean.
A mean divides each row's loss by the number of rows, and so its slopes too:
in a batch of two, the row above gets [-0.375, 0.375].

Large logits. They may be anywhere from -10,000 to 10,000, where e^z does not
fit in a float. As in softmax, adding one number to a whole row changes no
result, so shift each row first. Even then p[k] can round to 0: z = [0, 1000]
with k = 0 must cost 1000. So get the loss from the logits, never from p.

Tools: np.exp, np.log, np.mean; np.max and np.sum with axis= and keepdims=True;
a[np.arange(n), columns], which picks one element from each row. You can assign
to such a pick too: if a is np.zeros((2, 2)), then a[[0, 1], [1, 0]] = 7 makes
it [[0, 7], [7, 0]]. Do that only to an array that you made yourself.
For the gradient you may use your earlier work, here as in any exercise: add
`from softmax import softmax` or `from one_hot import one_hot` at the top.

In Keras: `SparseCategoricalCrossentropy(from_logits=True)`.
"""

import numpy as np


def softmax_cross_entropy(labels: np.ndarray, logits: np.ndarray) -> tuple[float, np.ndarray]:
    """Return (loss, grad_logits): one number, and an array shaped like logits.

    labels: (batch,) integers    logits: (batch, classes)
    Either axis may have size 1. Leave the arguments unchanged.

    >>> logits = np.log([[1.0, 3.0], [1.0, 1.0]])
    >>> loss, grad_logits = softmax_cross_entropy(np.array([0, 1]), logits)
    >>> round(float(loss), 3)  # the mean of 1.386 and 0.693
    1.04
    >>> np.allclose(grad_logits, [[-0.375, 0.375], [0.25, -0.25]])
    True
    """
    rows = np.arange(len(labels))
    shifted = logits - logits.max(axis=1, keepdims=True)
    log_probs = shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))
    loss = -np.mean(log_probs[rows, labels])
    grad = np.exp(log_probs)
    grad[rows, labels] -= 1
    return float(loss), grad / len(labels)
