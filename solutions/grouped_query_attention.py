"""Grouped-query attention: heads that share their keys and values.

A model that writes keeps the keys and values of all the tokens so far, and they
fill its memory. So the heads are put in groups. Each head has its own queries,
but a group has just one set of keys and values. Neighbours share: with 6 heads
and 2 groups, heads 0, 1 and 2 use group 0, and heads 3, 4 and 5 use group 1.
The rest is attention as you know it. For head h:

    g           = h // (heads // groups)      // divides, and rounds down
    score[i, j] = (the dot product of query[h, i] and key[g, j]) / sqrt(depth)
    weights[i]  = softmax(score[i]), over the keys that query i sees
    out[h, i]   = the sum, over those keys j, of weights[i, j] * value[g, j]

Only the newest tokens bring queries, so there may be fewer queries than keys.
Key j stands at position j, and the queries stand at the last positions: query i
at keys - queries + i. A query sees its own position and all before it.

Some models save more memory with a window. Then a query sees only the latest
`window` of those keys, its own included. With 4 keys and 2 queries:

                                 window=None           window=2
                         key     0   1   2   3         0   1   2   3
    query 0, at position 2      yes yes yes  -         -  yes yes  -
    query 1, at position 3      yes yes yes yes        -   -  yes yes

If all the scores are equal, and the values are 10, 20, 30 and 40, the queries
get plain averages: 20 and 25 without a window, and 25 and 35 with this one.

Scores lie from -1000 to 1000, so -1e9 still hides a key.

Tools: @, np.swapaxes, np.where, and your softmax, which takes rank 1 to 3. Your
attention will not do, since its mask needs as many queries as keys. np.repeat
copies along an axis: np.repeat([7, 8], 2, axis=0) is [7, 7, 8, 8]. & joins two
masks, each in brackets: (a > 0) & (a < 5) is True where both are.

In Keras: the middle of `GroupQueryAttention`, between its dense layers. The
paper is Ainslie and others (2023), "GQA".
"""

import numpy as np

from softmax import softmax


def grouped_query_attention(
    query: np.ndarray, key: np.ndarray, value: np.ndarray, window: int | None = None
) -> np.ndarray:
    """Return out, in the shape of query, and leave the arguments unchanged.

    query: (heads, queries, depth)    key and value: (groups, keys, depth)

    groups divides heads. Any axis may have size 1, and there may be any number
    of keys, but never fewer than queries. window is None, for no limit, or an
    integer from 1 up, which may be more than the number of keys.

    >>> query, key = np.zeros((2, 2, 1)), np.zeros((1, 4, 1))
    >>> value = np.array([[[10.0], [20.0], [30.0], [40.0]]])
    >>> out = grouped_query_attention(query, key, value)
    >>> np.allclose(out, [[[20], [25]], [[20], [25]]])
    True
    >>> out = grouped_query_attention(query, key, value, window=2)
    >>> np.allclose(out, [[[25], [35]], [[25], [35]]])
    True
    """
    heads, queries, depth = query.shape
    groups, keys, _ = key.shape
    products = query.reshape(groups, -1, depth) @ key.mT  # all of a group's queries at once
    scores = products.reshape(heads, queries, keys) / depth**0.5
    distance = np.arange(keys - queries, keys)[:, None] - np.arange(keys)
    visible = (distance >= 0) & (distance < (window or keys))
    weights = softmax(np.where(visible, scores, -1e9))
    return (weights.reshape(groups, -1, keys) @ value).reshape(query.shape)
