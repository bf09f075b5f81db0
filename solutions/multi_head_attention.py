"""Multi-head attention: several attentions side by side."""

import numpy as np

from attention import attention


def split_heads(x: np.ndarray, heads: int) -> np.ndarray:
    """Turn (batch, time, heads * depth) into (batch * heads, time, depth)."""
    batch, time, _ = x.shape
    apart = x.reshape(batch, time, heads, -1)
    return apart.swapaxes(1, 2).reshape(batch * heads, time, -1)


def merge_heads(x: np.ndarray, heads: int) -> np.ndarray:
    """Undo split_heads."""
    _, time, depth = x.shape
    apart = x.reshape(-1, heads, time, depth)
    return apart.swapaxes(1, 2).reshape(-1, time, heads * depth)


def multi_head_attention(
    x: np.ndarray,
    projections: list[tuple[np.ndarray, np.ndarray]],
    heads: int,
    causal: bool = False,
) -> np.ndarray:
    """Return out, in the shape of x: (batch, time, width).

    projections: four (weights, bias) pairs, for the queries, keys, values and
    output. Each is (width, width) and (width,). heads divides width.
    """
    query, key, value = (split_heads(x @ w + b, heads) for w, b in projections[:3])
    heard = merge_heads(attention(query, key, value, causal), heads)
    weights, bias = projections[3]
    return heard @ weights + bias
