"""Attention: each query takes a weighted average of the values.

This is how a transformer moves information along a sequence. A query is
compared with every key, and the better a key matches, the more of that key's
value the query receives:

    score[i, j] = (query[i] . key[j]) / sqrt(depth)
    weights[i]  = softmax(score[i])
    out[i]      = sum over j of weights[i, j] * value[j]

Dot products grow with depth, the length of a key. Dividing by its root keeps
the softmax from giving all the weight to one key.

A model that predicts the next word must not see it. With causal=True, query i
sees only keys 0 to i: the rest get weight 0, and its weights still sum to 1.
So, before the softmax, give the hidden keys a score far below any real one.
Real scores lie from -1000 to 1000, so -1e9 will do.

In Keras: one head of `keras.ops.dot_product_attention`. (`layers.Attention`
does not divide by sqrt(depth).)
"""

import numpy as np

from softmax import softmax


def attention(
    query: np.ndarray, key: np.ndarray, value: np.ndarray, causal: bool = False
) -> np.ndarray:
    """Return out, (queries, features), and leave the arguments unchanged.

    query is (queries, depth), key is (keys, depth) and value is (keys, features).
    Or all three, and out, have a batch axis in front. Any axis may have size 1.
    The numbers of queries and keys may differ, but are equal when causal is True.

    >>> x, value = np.array([[0.0], [1.0]]), np.array([[10.0], [20.0]])
    >>> attention(x, x, value, causal=True).round(2).tolist()
    [[10.0], [17.31]]
    """
    raise NotImplementedError
