"""Attention: each query takes a weighted average of the values.

In "the cat sat, as it was tired", the word "it" needs to hear from "cat". So
each word brings three rows of numbers: a query (what it looks for), a key (what
it can be found by) and a value (what it hands over). A dot product scores how
well a query matches a key, and softmax turns the scores into shares:

    score[i, j] = (the dot product of query[i] and key[j]) / sqrt(depth)
    weights[i]  = softmax(score[i])
    out[i]      = the sum, over every key j, of weights[i, j] * value[j]

depth is how many numbers a key holds. Dot products grow with it, and dividing
by its root keeps the softmax from giving all the weight to one key.

With depth 1, the query [1] gives the keys [0] and [1] the scores 0 and 1, so
their weights are 0.269 and 0.731. If their values are [10] and [20], it gets
0.269 * 10 + 0.731 * 20 = 17.31.

A model that predicts the next word must not see it. With causal=True, query i
sees only keys 0 to i. The rest get weight 0, and its weights still sum to 1:

               key 0   key 1   key 2
    query 0    sees      -       -
    query 1    sees    sees      -
    query 2    sees    sees    sees

So, before the softmax, give the hidden keys a score far below any real one.
Real scores lie from -1000 to 1000, so -1e9, minus a billion, will do.

Tools: @, np.where and your softmax. With a batch axis in front, @ multiplies
sample by sample: (5, 2, 3) @ (5, 3, 4) is (5, 2, 4). .T would reverse all three
axes; np.swapaxes(a, 0, 1) swaps just the two you name, so that (5, 2, 3)
becomes (2, 5, 3). np.tri(2) is a triangle of ones, [[1, 0], [1, 1]].

In Keras: one head of `keras.ops.dot_product_attention`, which runs several side
by side. (`layers.Attention` does not divide by sqrt(depth).) Language models
are transformers: networks built around this layer.
"""

import numpy as np

from softmax import softmax


def attention(
    query: np.ndarray, key: np.ndarray, value: np.ndarray, causal: bool = False
) -> np.ndarray:
    """Return out, (queries, features), and leave the arguments unchanged.

    query: (queries, depth)    key: (keys, depth)    value: (keys, features)

    Or all three, and out, have a batch axis in front. Any axis may have size 1.
    The numbers of queries and keys may differ, unless causal is True.

    >>> x, value = np.array([[0.0], [1.0]]), np.array([[10.0], [20.0]])
    >>> np.allclose(attention(x, x, value), [[15], [17.3106]])
    True
    >>> np.allclose(attention(x, x, value, causal=True), [[10], [17.3106]])
    True
    """
    depth = key.shape[-1]
    scores = query @ key.mT / depth**0.5  # mT swaps the last two axes only
    if causal:
        visible = np.tri(scores.shape[-1], dtype=bool)
        scores = np.where(visible, scores, -1e9)
    return softmax(scores) @ value
