"""A mixture of experts: many layers, of which each token uses a few."""

import numpy as np

from softmax import softmax
from swiglu import swiglu


def route_tokens(x: np.ndarray, router: np.ndarray, k: int) -> np.ndarray:
    """Return the gates, (tokens, experts): k shares in each row, and otherwise 0.

    x: (tokens, width)    router: (width, experts)    1 <= k <= experts
    """
    logits = x @ router
    chosen = np.argsort(-logits, axis=1, kind="stable")[:, :k]
    rows = np.arange(len(x))[:, None]
    gates = np.zeros_like(logits)
    gates[rows, chosen] = softmax(logits[rows, chosen])
    return gates


def mixture_of_experts(
    x: np.ndarray,
    router: np.ndarray,
    experts: list[tuple[np.ndarray, np.ndarray, np.ndarray]],
    k: int,
) -> np.ndarray:
    """Return out, in the shape of x. Each expert is swiglu's (gate, up, down)."""
    gates = route_tokens(x, router, k)
    out = np.zeros_like(x)
    for shares, expert in zip(gates.T, experts, strict=True):
        sent = shares > 0
        if sent.any():
            out[sent] += shares[sent, None] * swiglu(x[sent], *expert)
    return out
