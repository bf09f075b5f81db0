"""Grouped-query attention: heads that share their keys and values."""

import numpy as np

from softmax import softmax


def grouped_query_attention(
    query: np.ndarray, key: np.ndarray, value: np.ndarray, window: int | None = None
) -> np.ndarray:
    """Return out, in the shape of query. It is always causal.

    query: (heads, queries, depth)    key and value: (groups, keys, depth)
    groups divides heads, and the queries belong to the last of the keys.
    """
    heads, queries, depth = query.shape
    groups, keys, _ = key.shape
    products = query.reshape(groups, -1, depth) @ key.mT  # all of a group's queries at once
    scores = products.reshape(heads, queries, keys) / depth**0.5
    distance = np.arange(keys - queries, keys)[:, None] - np.arange(keys)
    visible = (distance >= 0) & (distance < (window or keys))
    weights = softmax(np.where(visible, scores, -1e9))
    return (weights.reshape(groups, -1, keys) @ value).reshape(query.shape)
