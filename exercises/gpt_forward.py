"""GPT: from tokens to a score for every next token.

A GPT, a generative pre-trained transformer, is a classifier whose classes are
the tokens that it knows: its vocabulary. At each position of a text it gives
logits for the token that comes next. Its blocks are causal, so no position can
peek at the answer, and one pass makes a prediction at every position.

    1. Look up each token's row in token_table.
    2. Attention weighs tokens by what they hold, not by where they stand. So
       add row t of position_table to the token at position t, counted from 0.
    3. Pass the rows through each transformer block, in order.
    4. Apply one last layer norm, with layer_norm's default epsilon, 1e-3.
    5. Score each row against every token v of the vocabulary:

       logits[b, t, v] = the dot product of row [b, t] and token_table[v]

So the table that reads tokens in also scores them on the way out. This is
called tying the weights, and it saves a whole matrix. No bias or softmax
follows, and neither table is scaled.

The number of rows in position_table is the context: the longest text that the
model can read. A shorter text uses only the first rows.

Take token_table = [[2, 0], [0, 2], [1, 1]], the text [0, 0], a block that adds
nothing, and a last norm with gamma 1 and beta 0:

    token's row   position's row   sum      normalized      logits
    [2, 0]        [0, 0]           [2, 0]   about [1, -1]   about [2, -2, 0]
    [2, 0]        [0, 4]           [2, 4]   about [-1, 1]   about [-2, 2, 0]

After the first 0, this model expects another. After the second, it expects a 1.

Any size may be 1. The checks keep attention's scores small. Leave the arguments
unchanged, and the lists in them too.

Tools: your embedding, transformer_block and layer_norm, a slice, .T and @.

In Keras: two `Embedding` layers, the blocks and a `LayerNormalization`. Hugging
Face calls it `GPT2LMHeadModel`, with an epsilon of 1e-5. The paper is "Language
Models are Unsupervised Multitask Learners" (Radford and others, 2019).
"""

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
    """Return the logits, (batch, time, vocabulary).

    tokens: (batch, time), integers from 0 to vocabulary - 1
    token_table: (vocabulary, width)
    position_table: (context, width), and time is at most context
    blocks: one or more (norms, projections, mlp), each with `heads` heads
    final_norm: (gamma, beta), each (width,)

    >>> table = np.array([[2.0, 0.0], [0.0, 2.0], [1.0, 1.0]])
    >>> positions = np.array([[0.0, 0.0], [0.0, 4.0], [9.0, 0.0]])
    >>> norm = (np.array([1.0, 1.0]), np.zeros(2))
    >>> nothing = (np.zeros((2, 2)), np.zeros(2))
    >>> blocks = [([norm] * 2, [nothing] * 4, [nothing] * 2)]
    >>> out = gpt_forward(np.array([[0, 0]]), table, positions, blocks, norm, 1)
    >>> np.allclose(out, [[[2, -2, 0], [-2, 2, 0]]], atol=0.01)
    True
    """
    raise NotImplementedError
