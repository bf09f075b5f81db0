"""A decoder step: a whole modern language model, a token at a time.

A decoder is a model that continues a text. This one is Llama's design, built
from your last five exercises, and the chat lab loads a real model's weights
into it. step is given a prompt, then the token that was picked, and so on. It
may get any number of new tokens at any time. All that it keeps of the earlier
ones is in its caches, one for each layer, which have no window.

step takes the new tokens through the model, and scores what may come next:

    x = the new tokens' rows of the table         (new, width)
    for each layer, in order, with its own cache:
        x = x + attend(RMSNorm of x, with the layer's first gamma)
        x = x + SwiGLU(RMSNorm of x, with its second gamma)
    logits = (RMSNorm of the last row of x, with final_gamma) @ output

There are no biases, and there is no table of positions. A layer is (gammas,
projections, mlp): two gammas, each (width,), the four matrices for attend, and
swiglu's gate, up and down. Every RMSNorm uses self.epsilon.

attend lets the new tokens hear the text so far:

1. Multiply x by the first three projections, for the queries, keys and values.
2. Split each into (heads or groups, new, depth). As in multi-head attention,
   head 0 takes the first depth columns, head 1 the next, and so on.
3. Turn the queries and the keys, but not the values, with self.base. The first
   new token's position is the number of tokens that the cache held before.
4. Append the keys and values to the cache, and run grouped-query attention on
   the queries and all that the cache returns.
5. Put each token's heads side by side again, and multiply by the last matrix.

A projection's columns, divided by self.depth, tell you heads or groups. heads *
depth need not equal width. depth is even, and any other size may be 1. Leave
the arguments and the weights unchanged.

In the example below, the query and key weights are 0, so attend just averages
its rows so far. SwiGLU adds 0. The table's rows already have an RMS of 1:

    token   its row    attend gives   x          logits
      0     [1,  1]    [1, 1]         [2,  2]    [1,      1    ]
      1     [1, -1]    [1, 0]         [2, -1]    [1.265, -0.632]

However a text is cut into steps, its last logits come out the same.

Tools: the imports below, reshape, np.swapaxes and zip. Of a cache, use only
length and append. np.eye(2) is [[1, 0], [0, 1]]: @ with it changes nothing.
The lab's weights are float32, with half the digits of NumPy's usual float64. It
runs faster if x stays so, though the checks do not ask for that. Rotary angles
need float64, but the turned rows do not: a.astype(x.dtype) gives a in x's type.

In Hugging Face's transformers: `LlamaForCausalLM`, with `use_cache=True`. The
paper is Touvron and others (2023), "Llama 2".
"""

import numpy as np

from embedding import embedding
from grouped_query_attention import grouped_query_attention
from kv_cache import KeyValueCache
from rms_norm import rms_norm
from rotary_positions import rotate_by_position
from swiglu import swiglu

Arrays = list[np.ndarray]  # given


class Decoder:
    """A language model, and its caches for one text.

    >>> ones, eye, zero = np.ones(2), np.eye(2), np.zeros((2, 2))
    >>> layer = ([ones, ones], [zero, zero, eye, eye], [zero, zero, zero])
    >>> table = np.array([[1.0, 1.0], [1.0, -1.0]])
    >>> decoder = Decoder(table, [layer], ones, eye, depth=2)
    >>> heard = decoder.attend(table, layer[1], KeyValueCache())
    >>> np.allclose(heard, [[1, 1], [1, 0]])
    True
    >>> np.allclose(decoder.step(np.array([0])), [1, 1], atol=0.001)
    True
    >>> np.allclose(decoder.step(np.array([1])), [1.265, -0.632], atol=0.001)
    True
    """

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
        self.layers = layers  # one or more, each (gammas, projections, mlp)
        self.final_gamma = final_gamma  # (width,)
        self.output = output  # (width, vocabulary)
        self.depth = depth  # of one head
        self.base = base  # for rotate_by_position
        self.epsilon = epsilon  # for every rms_norm
        self.caches = [KeyValueCache() for _ in layers]

    def attend(self, x: np.ndarray, projections: Arrays, cache: KeyValueCache) -> np.ndarray:
        """Return what the new tokens hear, in the shape of x: (new, width).

        projections: four matrices, in this order:
            for the queries, (width, heads * depth)
            for the keys, and for the values, each (width, groups * depth)
            for the result, (heads * depth, width)
        """
        raise NotImplementedError

    def step(self, tokens: np.ndarray) -> np.ndarray:
        """Read the new tokens, and return the next one's logits, (vocabulary,).

        tokens: (new,), integers from 0 to vocabulary - 1
        """
        raise NotImplementedError
