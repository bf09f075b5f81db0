"""Minibatches: shuffle the data, and deal it out a few samples at a time.

A gradient from all the data is slow to work out, and one from a single sample
may point far from the best way. So training takes a step for each small batch,
or minibatch. Shuffling first keeps a batch from being all of one kind.

The shuffle is handed to you as `order`, which lists every sample's index once,
in the order in which to take them. The first batch_size of those make the first
batch, the next batch_size the second, and so on. With order = [3, 0, 4, 1, 2]
and batch_size = 2:

    batch 0 holds samples 3 and 0
    batch 1 holds samples 4 and 1
    batch 2 holds sample 2

What is left at the end makes one shorter batch. No batch is empty, and a batch
of one still has its first axis. Each sample in x keeps its target in y. Integer
labels stay integers, as they are used to index.

Tools: slices, and picking by an array of indices: a[rows] takes whole samples
along the first axis, whatever the rank. A slice that runs past the end just
stops there: [5, 6, 7][2:9] is [7]. range takes a step as its third argument:
range(0, 10, 4) gives 0, 4, 8.

In Keras: `fit(x, y, batch_size=32, shuffle=True)`. Some textbooks drop the
short last batch; Keras keeps it.
"""

import numpy as np


def minibatches(
    x: np.ndarray, y: np.ndarray, batch_size: int, order: np.ndarray
) -> list[tuple[np.ndarray, np.ndarray]]:
    """Return a list of (x_batch, y_batch), each a pair of arrays.

    x: (samples, ...), rank 1 to 4    y: (samples, ...), rank 1 or 2
    order: (samples,) integers        batch_size: 1 or more, even above samples
    The dots stand for any further axes. Leave the arguments unchanged.

    >>> x, y = np.array([0.0, 0.1, 0.2]), np.array([7, 8, 9])
    >>> first, last = minibatches(x, y, 2, order=np.array([2, 0, 1]))
    >>> np.allclose(first[0], [0.2, 0.0]), np.allclose(first[1], [9, 7])
    (True, True)
    >>> np.allclose(last[0], [0.1]), np.allclose(last[1], [8])
    (True, True)
    """
    raise NotImplementedError
