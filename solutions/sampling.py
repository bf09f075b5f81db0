"""Sampling: choose the next token, with temperature, top-k and top-p."""

import numpy as np

from softmax import softmax


def next_token_probabilities(
    logits: np.ndarray, temperature: float = 1.0, top_k: int | None = None, top_p: float = 1.0
) -> np.ndarray:
    """Return probabilities in the shape of logits: (vocabulary,). temperature > 0."""
    likeliest = np.argsort(-logits, kind="stable")[:top_k]
    shares = softmax(logits[likeliest] / temperature)
    ahead = np.cumsum(shares) - shares  # what the likelier tokens hold between them
    kept = np.where(ahead < top_p, shares, 0)
    probabilities = np.zeros_like(logits)
    probabilities[likeliest] = kept / kept.sum()
    return probabilities


def sample_token(probabilities: np.ndarray, draw: float) -> int:
    """Return the first token whose running total of probabilities is above draw."""
    totals = np.cumsum(probabilities)
    # Rounding can leave the last total just under 1, and so under the draw.
    return int(np.argmax(totals > draw * totals[-1]))
