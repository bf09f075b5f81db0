"""Attention by blocks: a softmax that never sees a whole row.

For 100,000 tokens, attention's table of scores holds ten billion numbers. To
avoid storing it, take the keys a block at a time (here a block is just a run of
keys). Softmax seems to need a whole row, for its highest score and its total.
But each query can keep a running state, over the keys that it has met so far:

    highest  = the highest score
    total    = the sum of e^(score - highest)
    weighted = the sum of e^(score - highest) * value

After the last block, weighted / total is exactly what attention gives.

A new block may raise highest from old to new, which leaves both sums measured
from the wrong level. One factor corrects every term in them, since

    e^(score - new) = e^(score - old) * e^(old - new)

So shrink both sums by that factor, then add the block's terms, measured from
new. Before any key, highest is minus infinity and both sums are 0. e to the
minus infinity is 0, so the first block needs no special care. With blocks of 1:

    score   value   highest   total                 weighted
      0      10        0      1                     10
      1      20        1      0.368 + 1 = 1.368     3.68 + 20 = 23.68

The factor was e^(0 - 1) = 0.368, and the result is 23.68 / 1.368 = 17.31.

As in attention, a score is a dot product divided by sqrt(depth), and lies from
-1000 to 1000. With causal=True, query i sees only keys 0 to i, counted from the
start of the sequence, and the rest get a score of -1e9. That may hide a whole
block from a query, but never the first block.

Any size may be 1. Leave the arguments unchanged. The checks see only your
results, so it is up to you to score no more than one block at a time.

Tools: np.maximum, np.max and np.sum with axis= and keepdims=, np.exp, np.where,
and range with a step. np.full((2, 1), -np.inf) is a column of two minus
infinities. Comparing a row with a column broadcasts to a table:
np.array([4, 5]) > np.array([[3], [4]]) is [[True, True], [False, True]].

In Keras: one head of `keras.ops.dot_product_attention`, which can work this way
on a GPU with `flash_attention=True`. The paper is "FlashAttention" (Dao and
others, 2022).
"""

import numpy as np


def absorb_block(
    highest: np.ndarray,
    total: np.ndarray,
    weighted: np.ndarray,
    scores: np.ndarray,
    value: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the new (highest, total, weighted), with one more block of keys.

    highest and total: (queries, 1)    weighted: (queries, features)
    scores: (queries, block)           value: (block, features)
    The scores come already scaled and masked. The state keeps its shapes.

    >>> state = np.array([[0.0]]), np.array([[1.0]]), np.array([[10.0]])
    >>> state = absorb_block(*state, np.array([[1.0]]), np.array([[20.0]]))
    >>> np.allclose(state, [[[1]], [[1.368]], [[23.679]]], atol=0.001)
    True
    """
    new_highest = np.maximum(highest, scores.max(axis=1, keepdims=True))
    shrink = np.exp(highest - new_highest)
    weights = np.exp(scores - new_highest)
    new_total = shrink * total + weights.sum(axis=1, keepdims=True)
    return new_highest, new_total, shrink * weighted + weights @ value


def blockwise_attention(
    query: np.ndarray, key: np.ndarray, value: np.ndarray, block_size: int, causal: bool = False
) -> np.ndarray:
    """Return what attention does for one sequence: (queries, features).

    query: (queries, depth)    key: (keys, depth)    value: (keys, features)
    The numbers of queries and keys may differ, unless causal is True.
    block_size is 1 or more. The last block may be short, even if it is the
    only one: block_size may exceed the number of keys.

    >>> x, value = np.array([[0.0], [1.0]]), np.array([[10.0], [20.0]])
    >>> np.allclose(blockwise_attention(x, x, value, 1), [[15], [17.3106]])
    True
    >>> out = blockwise_attention(x, x, value, 3, causal=True)
    >>> np.allclose(out, [[10], [17.3106]])
    True
    """
    queries, depth = query.shape
    total = np.zeros((queries, 1), query.dtype)
    weighted = np.zeros((queries, value.shape[1]), query.dtype)
    highest = total - np.inf
    for first in range(0, len(key), block_size):
        block = np.arange(first, min(first + block_size, len(key)))
        scores = query @ key[block].T / depth**0.5
        if causal:
            scores = np.where(block <= np.arange(queries)[:, None], scores, -1e9)
        highest, total, weighted = absorb_block(highest, total, weighted, scores, value[block])
    return weighted / total
