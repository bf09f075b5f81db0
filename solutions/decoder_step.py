"""A decoder step: a whole modern language model, a token at a time."""

import numpy as np

from embedding import embedding
from grouped_query_attention import grouped_query_attention
from kv_cache import KeyValueCache
from rms_norm import rms_norm
from rotary_positions import rotate_by_position
from swiglu import swiglu

Arrays = list[np.ndarray]  # given


class Decoder:
    """A language model, and its caches for one text."""

    def __init__(  # given
        self,
        table: np.ndarray,
        layers: list[tuple[Arrays, Arrays, Arrays]],
        final_gamma: np.ndarray,
        output: np.ndarray,
        depth: int,
        base: float = 10000.0,
        epsilon: float = 1e-6,
    ) -> None:
        self.table = table  # (vocabulary, width)
        self.layers = layers  # each is (gammas, projections, mlp)
        self.final_gamma = final_gamma  # (width,)
        self.output = output  # (width, vocabulary)
        self.depth = depth  # of one head
        self.base = base  # for rotate_by_position
        self.epsilon = epsilon  # for every rms_norm
        self.caches = [KeyValueCache() for _ in layers]

    def attend(self, x: np.ndarray, projections: Arrays, cache: KeyValueCache) -> np.ndarray:
        """Return what the new tokens hear, in the shape of x: (new, width).

        projections: the weights for queries (width, heads * depth), for keys and
        for values (width, groups * depth), and for the output (heads * depth, width)
        """
        new = len(x)
        query, key, value = (
            (x @ weights).reshape(new, -1, self.depth).swapaxes(0, 1) for weights in projections[:3]
        )
        query = rotate_by_position(query, cache.length, self.base)
        key = rotate_by_position(key, cache.length, self.base)
        heard = grouped_query_attention(query, *cache.append(key, value))
        return heard.swapaxes(0, 1).reshape(new, -1) @ projections[3]

    def step(self, tokens: np.ndarray) -> np.ndarray:
        """Read the new tokens, (new,), and return the next one's logits, (vocabulary,)."""
        x = embedding(tokens, self.table)
        for (gammas, projections, mlp), cache in zip(self.layers, self.caches, strict=True):
            x = x + self.attend(rms_norm(x, gammas[0], self.epsilon), projections, cache)
            x = x + swiglu(rms_norm(x, gammas[1], self.epsilon), *mlp)
        return rms_norm(x[-1], self.final_gamma, self.epsilon) @ self.output
