"""A transformer block: look at the other tokens, then think alone.

A GPT is mostly this one block, many times over. It has two steps. Attention
carries news from token to token. Then a small network, the feed-forward step,
works on each token alone. It is also called an MLP, a multi-layer perceptron:

    width -> dense -> hidden -> GELU -> dense -> width

Neither step replaces a token's row. Each adds its result to the row, which is
called a residual connection. A sum has slope 1 in each part, so the gradient
has a way back through dozens of blocks on which nothing shrinks it.

Each step reads a layer-normalized copy of the rows, with a gamma and a beta of
its own. Its result is added to the rows as they were before that norm:

    middle = x      + the multi-head attention of (the first norm of x)
    out    = middle + the feed-forward step of (the second norm of middle)

This order is called pre-norm. Nothing follows the last sum. The attention is
always causal, and both norms keep layer_norm's default epsilon, 1e-3.

Take one token, x = [1, 5], with gammas of 1, betas of 0, and dense layers that
change nothing. A lone token can attend only to itself:

    step            reads about    gives about        the row becomes
    attention       [-1, 1]        [-1,    1   ]      [ 0,    6   ]
    feed-forward    [-1, 1]        [-0.16, 0.84]      [-0.16, 6.84]

Any size may be 1. hidden is usually 4 * width, but may be anything. The checks
keep attention's scores small. Leave the arguments unchanged.

Tools: your gelu, layer_norm and multi_head_attention, which all take rank 3,
and @, since your dense_forward does not. A star unpacks a pair into two
arguments: if pair is (2, 5), pow(*pair) is pow(2, 5).

In Keras: built from `LayerNormalization`, `MultiHeadAttention` and `Dense`.
This is the block of GPT-2 (Radford and others, 2019). The first transformer
normalized after each sum instead, which is harder to train.
"""

import numpy as np

from gelu import gelu
from layer_norm import layer_norm
from multi_head_attention import multi_head_attention

Pairs = list[tuple[np.ndarray, np.ndarray]]  # given


def feed_forward(x: np.ndarray, mlp: Pairs) -> np.ndarray:
    """Return two dense layers' output, with GELU between, in the shape of x.

    x: (batch, time, width)    mlp: two (weights, bias) pairs, in order
    The weights are (width, hidden) and (hidden, width). The norm and the
    residual connection belong to the block, not to this function.

    >>> up = (np.array([[1.0], [2.0]]), np.zeros(1))
    >>> down = (np.array([[1.0, -10.0]]), np.zeros(2))
    >>> out = feed_forward(np.array([[[3.0, -1.0]]]), [up, down])
    >>> np.allclose(out, [[[0.841, -8.412]]], atol=0.001)  # GELU of 1 is 0.8412
    True
    """
    raise NotImplementedError


def transformer_block(
    x: np.ndarray, norms: Pairs, projections: Pairs, mlp: Pairs, heads: int
) -> np.ndarray:
    """Return out, in the shape of x: (batch, time, width).

    norms: two (gamma, beta) pairs, in order. Each of the arrays is (width,).
    projections and heads are for multi_head_attention, mlp for feed_forward.

    >>> norm = (np.array([1.0, 1.0]), np.zeros(2))
    >>> same = (np.array([[1.0, 0.0], [0.0, 1.0]]), np.zeros(2))
    >>> x = np.array([[[1.0, 5.0]]])
    >>> out = transformer_block(x, [norm] * 2, [same] * 4, [same] * 2, heads=1)
    >>> np.allclose(out, [[[-0.16, 6.84]]], atol=0.01)
    True
    """
    raise NotImplementedError
