"""Sampling: choose the next token, with temperature, top-k and top-p.

A GPT gives a logit to every token in its vocabulary. Always taking the
likeliest makes dull text that repeats itself. Drawing from the plain softmax
now and then picks nonsense. Three settings steer between the two, in order:

1. Divide the logits by temperature, and take the softmax. Below 1, that favours
   the likely tokens. Above 1, it evens out the chances.
2. Keep the top_k likeliest tokens, and give the rest probability 0. Then
   renormalize: divide by the sum, so that the probabilities add up to 1 again.
3. Of those, keep the fewest likeliest tokens whose new probabilities add up to
   top_p or more, so always at least one. Renormalize again.

    token                   0       1       2       3
    after the softmax       0.2     0.4     0.1     0.3
    top_k = 3               0.222   0.444   0       0.333
    then top_p = 0.75       0       0.571   0       0.429

Token 1 alone falls short of 0.75, and with token 3 it reaches 0.778. A top_p of
1 drops nothing, even if rounding leaves the sum just under 1. Logits may be
equal, but the checks never cut between equal ones. Nor do they give a top_p
below 1 that is so near one of those sums that rounding could decide.

To pick a token, lay the probabilities end to end, in the tokens' own order, and
see where a random draw from 0 to 1 lands. Take the first token whose running
total is above the draw. Above, the totals are [0, 0.571, 0.571, 1], so the draw
0.3 picks token 1, and 0.6 picks token 3. A total that equals the draw is not
above it, so a token of probability 0 is never picked, even by a draw of 0.

Leave the arrays unchanged, and draw no random numbers of your own. The chat lab
brings 49,152 logits at a time, so sort them rather than compare every pair.

Tools: your softmax. np.argsort([7, 9, 5]) is [2, 0, 1]: the positions, from the
smallest value to the largest. np.cumsum([7, 9, 5]) is the running totals,
[7, 16, 21]. np.flatnonzero([0, 4, 0, 6]) is [1, 3]: where it is not 0. An array
of positions can be assigned to: if a is np.zeros(3), a[[2, 0]] = [8, 9] leaves
[9, 0, 8]. None stands for "no value": test for it with `is None`.

In Hugging Face's transformers: `generate` with `do_sample=True`, and the same
three settings. Top-p is the nucleus sampling of Holtzman and others, 2020.
"""

import numpy as np

from softmax import softmax


def next_token_probabilities(
    logits: np.ndarray, temperature: float = 1.0, top_k: int | None = None, top_p: float = 1.0
) -> np.ndarray:
    """Return each token's probability, in the order and shape of logits.

    logits: (vocabulary,), with at least one token
    temperature: above 0. logits / temperature lies from -10,000 to 10,000.
    top_k: at least 1. None, or more than the vocabulary, keeps every token.
    top_p: above 0, and at most 1

    >>> logits = np.log([2.0, 4.0, 1.0, 3.0])
    >>> p = next_token_probabilities(logits, temperature=0.5)
    >>> np.allclose(p, [4 / 30, 16 / 30, 1 / 30, 9 / 30])
    True
    >>> p = next_token_probabilities(logits, top_k=3, top_p=0.75)
    >>> np.allclose(p, [0, 4 / 7, 0, 3 / 7])
    True
    """
    raise NotImplementedError


def sample_token(probabilities: np.ndarray, draw: float) -> int:
    """Return the first token whose running total is above draw, as an integer.

    probabilities: (vocabulary,), none negative    draw: 0 <= draw < 1

    They add up to 1, but rounding can leave them a little short. If no total is
    above the draw, return the last token whose probability is not 0.

    >>> p = np.array([0.0, 0.25, 0.75, 0.0])
    >>> [int(sample_token(p, draw)) for draw in [0.0, 0.2, 0.25, 0.9]]
    [1, 1, 2, 2]
    >>> int(sample_token(np.array([0.5, 0.49999, 0.0]), 0.999999))
    1
    """
    raise NotImplementedError
