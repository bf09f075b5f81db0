"""Rotary positions: turn each query and key by where it stands.

Your GPT added a learned row for each position. But what matters in a text is
mostly how far apart two tokens are. So take two numbers of a query or a key as
a point (a, b), and turn it about (0, 0), like the hand of a clock. The later
the token, the larger the angle:

    new a = a * cos(angle) - b * sin(angle)
    new b = a * sin(angle) + b * cos(angle)

A dot product depends only on the two lengths and the angle between them. So a
query at position 7 scores a key at 5 just as it would at 107 and 105.

One hand comes round again, so a clock has several, at different speeds. A row
of depth numbers makes half = depth / 2 pairs. Pair i takes its a from the row's
first half, and its b from the second. For i from 0 to half - 1:

    a, b     = row[i], row[i + half]      the new a and b go to the same places
    speed    = 1 / base^(i / half)
    position = start + t                  for the row x[head, t], in every head
    angle    = position * speed           in radians: a full turn is 2 * pi

start is the number of tokens that came before these. With base 100 and depth 4,
the speeds are 1 and 0.1. Take the row [1, 0, 0, 2] at position 3:

    pair   elements   (a, b)   angle   turned
     0     0 and 2    (1, 0)    3      (-0.990, 0.141)
     1     1 and 3    (0, 2)    0.3    (-0.591, 1.911)

So it becomes [-0.990, -0.591, 0.141, 1.911]. At position 0, nothing turns.

Tools: slices, np.arange, broadcasting, and np.cos and np.sin, which take
radians. A slice needs an integer: 6 // 2 is 3, but 6 / 2 is 3.0. np.concatenate
joins a list of arrays along an axis. If p is (5, 2) and q is (5, 3), then
np.concatenate([p, q], axis=1) is (5, 5), with the columns of p first.

In Hugging Face's transformers: Llama's `apply_rotary_pos_emb`. The paper is Su
and others (2021), "RoFormer". It pairs neighbours instead, but a trained model
works only with the pairs that its weights are laid out for.
"""

import numpy as np


def rotate_by_position(x: np.ndarray, start: int = 0, base: float = 10000.0) -> np.ndarray:
    """Return the turned rows, in the shape of x. Leave x unchanged.

    x: (heads, time, depth), floats. depth is even, and heads or time may be 1.
    Positions lie from 0 to 10,000, and base from 10 to 1,000,000.

    >>> x = np.array([[[1.0, 0.0, 0.0, 2.0]]])
    >>> out = rotate_by_position(x, start=3, base=100.0)
    >>> np.allclose(out, [[[-0.990, -0.591, 0.141, 1.911]]], atol=0.001)
    True
    """
    raise NotImplementedError
