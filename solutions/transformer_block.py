"""A transformer block: look at the other tokens, then think alone."""

import numpy as np

from gelu import gelu
from layer_norm import layer_norm
from multi_head_attention import multi_head_attention

Pairs = list[tuple[np.ndarray, np.ndarray]]  # given


def feed_forward(x: np.ndarray, mlp: Pairs) -> np.ndarray:
    """Return two dense layers' output, with GELU between, in the shape of x.

    x: (batch, time, width)    mlp: two (weights, bias) pairs, width -> hidden -> width
    """
    (up, up_bias), (down, down_bias) = mlp
    return gelu(x @ up + up_bias) @ down + down_bias


def transformer_block(
    x: np.ndarray, norms: Pairs, projections: Pairs, mlp: Pairs, heads: int
) -> np.ndarray:
    """Return out, in the shape of x. norms: two (gamma, beta) pairs."""
    x = x + multi_head_attention(layer_norm(x, *norms[0]), projections, heads, causal=True)
    return x + feed_forward(layer_norm(x, *norms[1]), mlp)
