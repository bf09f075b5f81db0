"""Minibatches: shuffle the data, and deal it out a few samples at a time.

A gradient over all the data is slow, and one from a single sample is noisy, so
training takes a step for each small batch. Shuffling first keeps a batch from
being all of one kind. The shuffle is handed to you as `order`, which lists
every sample's index once, in the order in which to take them:

    batch 0 holds samples order[0], order[1], ..., order[batch_size - 1]
    batch 1 holds the next batch_size of them, and so on

Each sample keeps its target. What is left at the end makes one shorter batch,
which some textbooks drop and Keras keeps. No batch is empty, and a batch of one
still has its first axis. Integer labels stay integers, as they are used to
index. Leave the arguments unchanged.

In Keras: `fit(x, y, batch_size=32, shuffle=True)`.
"""

import numpy as np


def minibatches(
    x: np.ndarray, y: np.ndarray, batch_size: int, order: np.ndarray
) -> list[tuple[np.ndarray, np.ndarray]]:
    """Return a list of (x_batch, y_batch), each a pair of arrays.

    x: (samples, ...), rank 1 to 4    y: (samples, ...), rank 1 or 2
    order: (samples,) integers        batch_size: 1 or more, even above samples

    >>> x, y = np.array([0.0, 0.1, 0.2]), np.array([7, 8, 9])
    >>> minibatches(x, y, 2, order=np.array([2, 0, 1]))
    [(array([0.2, 0. ]), array([9, 7])), (array([0.1]), array([8]))]
    """
    batches = []
    for start in range(0, len(order), batch_size):
        chosen = order[start : start + batch_size]
        batches.append((x[chosen], y[chosen]))
    return batches
