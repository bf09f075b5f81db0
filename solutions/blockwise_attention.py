"""Attention by blocks: a softmax that never sees a whole row."""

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
    """
    new_highest = np.maximum(highest, scores.max(axis=1, keepdims=True))
    shrink = np.exp(highest - new_highest)
    weights = np.exp(scores - new_highest)
    new_total = shrink * total + weights.sum(axis=1, keepdims=True)
    return new_highest, new_total, shrink * weighted + weights @ value


def blockwise_attention(
    query: np.ndarray, key: np.ndarray, value: np.ndarray, block_size: int, causal: bool = False
) -> np.ndarray:
    """Return what attention does for one sequence: (queries, features)."""
    queries, depth = query.shape
    highest, total = np.full((queries, 1), -np.inf), np.zeros((queries, 1))
    weighted = np.zeros((queries, value.shape[1]))
    for first in range(0, len(key), block_size):
        block = np.arange(first, min(first + block_size, len(key)))
        scores = query @ key[block].T / depth**0.5
        if causal:
            scores = np.where(block <= np.arange(queries)[:, None], scores, -1e9)
        highest, total, weighted = absorb_block(highest, total, weighted, scores, value[block])
    return weighted / total
