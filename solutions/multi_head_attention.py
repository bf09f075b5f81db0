"""Multi-head attention: several attentions side by side.

A language model reads a text as tokens: words, or pieces of words. Each is a
row of `width` numbers, and a sequence is `time` such rows. One attention gives
a token one set of weights, yet "it" may need both its noun and its verb. So
several attentions, called heads, each work on their own share of the columns.

The layer has four dense layers, called projections, with no activations:

    1. The first three each read x, and give the query, the key and the value.
    2. Split each of these into heads, of depth = width / heads columns. Head 0
       takes the first depth columns, head 1 the next, and so on.
    3. Each head runs attention alone, which divides its scores by sqrt(depth).
    4. Merge the heads' results: put them side by side again, in order.
    5. The fourth projection mixes those columns, and gives out.

Take two tokens, two heads, and projections that change nothing. Each head's
column of x is then its query, its key and its value:

    x         head 0's weights    head 1's weights    out
    [0, 2]    [0.5,   0.5  ]      [0.982, 0.018]      [0.5,   1.964]
    [1, 0]    [0.269, 0.731]      [0.5,   0.5  ]      [0.731, 1    ]

Your attention takes only one batch axis. So split_heads makes each head a
sample of its own: all the heads of sequence 0, then all those of sequence 1.
Head h of sequence b is sample b * heads + h.

Splitting and merging only move numbers, and a gradient just moves back to where
its number came from. So each of the two is the other's backward pass.

Any size may be 1, even heads or depth. The checks keep the scores small. Leave
the arguments unchanged.

Tools: your attention, .reshape and np.swapaxes. Reshaping can cut an axis in
two, as from (5, 6) to (5, 2, 3), or join neighbours, but it keeps the reading
order. Only swapping changes that. Your dense_forward takes only rank 2, but @
applies one matrix to every row of a batch: (5, 2, 3) @ (3, 4) is (5, 2, 4).

In Keras: `MultiHeadAttention(num_heads=heads, key_dim=depth)`, called on (x, x)
with `use_causal_mask=causal`. The paper is "Attention Is All You Need" (Vaswani
and others, 2017).
"""

import numpy as np

from attention import attention


def split_heads(x: np.ndarray, heads: int) -> np.ndarray:
    """Turn (batch, time, heads * depth) into (batch * heads, time, depth).

    >>> x = np.array([[[1.0, 2.0, 3.0, 4.0], [5.0, 6.0, 7.0, 8.0]]])
    >>> np.allclose(split_heads(x, 2), [[[1, 2], [5, 6]], [[3, 4], [7, 8]]])
    True
    """
    batch, time, width = x.shape
    depth = width // heads
    apart = x.reshape(batch, time, heads, depth)
    return apart.swapaxes(1, 2).reshape(batch * heads, time, depth)


def merge_heads(x: np.ndarray, heads: int) -> np.ndarray:
    """Turn (batch * heads, time, depth) back into (batch, time, heads * depth).

    >>> x = np.array([[[1.0, 2.0], [5.0, 6.0]], [[3.0, 4.0], [7.0, 8.0]]])
    >>> np.allclose(merge_heads(x, 2), [[[1, 2, 3, 4], [5, 6, 7, 8]]])
    True
    """
    samples, time, depth = x.shape
    batch = samples // heads
    apart = x.reshape(batch, heads, time, depth)
    return apart.swapaxes(1, 2).reshape(batch, time, heads * depth)


def multi_head_attention(
    x: np.ndarray,
    projections: list[tuple[np.ndarray, np.ndarray]],
    heads: int,
    causal: bool = False,
) -> np.ndarray:
    """Return out, in the shape of x: (batch, time, width). heads divides width.

    projections: four (weights, bias) pairs, for the query, key, value and
    output, in that order. weights is (width, width), and bias is (width,).
    With causal=True, in every head, token i sees only tokens 0 to i.

    >>> x = np.array([[[0.0, 2.0], [1.0, 0.0]]])
    >>> same = (np.array([[1.0, 0.0], [0.0, 1.0]]), np.zeros(2))
    >>> out = multi_head_attention(x, [same, same, same, same], heads=2)
    >>> np.allclose(out, [[[0.5, 1.964], [0.731, 1]]], atol=0.001)
    True
    """
    query, key, value = (split_heads(x @ w + b, heads) for w, b in projections[:3])
    heard = merge_heads(attention(query, key, value, causal), heads)
    weights, bias = projections[3]
    return heard @ weights + bias
