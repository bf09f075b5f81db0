"""GPT: from tokens to a score for every next token."""

import numpy as np

from embedding import embedding
from layer_norm import layer_norm
from transformer_block import transformer_block

Pairs = list[tuple[np.ndarray, np.ndarray]]  # given


def gpt_forward(
    tokens: np.ndarray,
    token_table: np.ndarray,
    position_table: np.ndarray,
    blocks: list[tuple[Pairs, Pairs, Pairs]],
    final_norm: tuple[np.ndarray, np.ndarray],
    heads: int,
) -> np.ndarray:
    """Return logits, (batch, time, vocabulary).

    tokens: (batch, time) integers        token_table: (vocabulary, width)
    position_table: (context, width), and time is at most context
    blocks: one or more (norms, projections, mlp)    final_norm: (gamma, beta)
    """
    x = embedding(tokens, token_table) + position_table[: tokens.shape[1]]
    for norms, projections, mlp in blocks:
        x = transformer_block(x, norms, projections, mlp, heads)
    return layer_norm(x, *final_norm) @ token_table.T
