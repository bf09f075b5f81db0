"""Attention, backward: through two products and a softmax."""

import numpy as np

from softmax import softmax


def attention_backward(
    query: np.ndarray,
    key: np.ndarray,
    value: np.ndarray,
    grad_out: np.ndarray,
    causal: bool = False,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return (grad_query, grad_key, grad_value). The shapes are those of attention."""
    root = key.shape[-1] ** 0.5
    scores = query @ key.mT / root
    if causal:
        scores = np.where(np.tri(scores.shape[-1], dtype=bool), scores, -1e9)
    weights = softmax(scores)
    grad_weights = grad_out @ value.mT
    average = (weights * grad_weights).sum(axis=-1, keepdims=True)
    grad_products = weights * (grad_weights - average) / root
    return grad_products @ key, grad_products.mT @ query, weights.mT @ grad_out
