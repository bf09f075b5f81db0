"""Beam search: follow several texts at once, and keep the likeliest.

A translation should be the likeliest text as a whole. Greedy search, which
always takes the likeliest next token, can miss it. With just tokens 0 and 1:

    after     token 0   token 1        so the texts of two tokens have
    []          0.6       0.4
    [0]         0.55      0.45         [0, 0]: 0.33    [0, 1]: 0.27
    [1]         0.1       0.9          [1, 0]: 0.04    [1, 1]: 0.36

Greedy takes 0, and never finds [1, 1]. Trying every text takes far too long, so
beam search follows a few, called beams. A text's probability is the product of
its tokens', which soon rounds to 0. So its score is the sum of their logarithms
instead. Start with one beam, the empty text with score 0. Then, steps times:

1. Extend every beam by every token. Each such candidate scores its beam's score
   plus the log probability of that token after that beam.
2. Of all the candidates together, keep the width best as the new beams. If
   there are fewer than width, keep them all.

With width 2, the beams above are [0] and [1], and then [1, 1] and [0, 0].

A model may have a token that means "the end". A beam whose last token is
end_token is finished. It is not extended, but is itself a candidate at each
later step, with its score and its tokens as they are, end_token included. So it
takes up a place, and better candidates can still push it out. end_token may be
0. If it is None, no beam ever finishes. Do not adjust scores for length.

Log probabilities are finite, though a score may be below -1000. The checks have
no tie, or near tie, that could change which beams are kept, or their order.

Tools: tokens + [7] makes a new list, while tokens.append(7) changes the old.
sorted takes a function that says what to sort by, and puts the lowest first:
sorted(["fig", "apple", "pear"], key=len) is ["fig", "pear", "apple"]. The key
may be a function of your own, and reverse=True puts the highest first.

In Hugging Face: `generate(num_beams=width)`, which also adjusts for length.
The paper: Sutskever and others, "Sequence to Sequence Learning with Neural
Networks".
"""

from collections.abc import Callable

import numpy as np


def beam_search(
    next_log_probs: Callable[[list[int]], np.ndarray],
    width: int,
    steps: int,
    end_token: int | None = None,
) -> list[tuple[list[int], float]]:
    """Return the last step's beams, best first, as a list of (tokens, score).

    next_log_probs is the model. Give it a whole text so far, as a Python list
    of integers, at first []. It returns each next token's log probability, as
    an array, (vocabulary,). Leave it unchanged: the model may return it again.
    width, steps and vocabulary are at least 1. A beam's tokens are a list too.

    >>> def model(tokens):
    ...     if tokens == []:
    ...         return np.log([0.6, 0.4])
    ...     return np.log([0.55, 0.45] if tokens == [0] else [0.1, 0.9])
    >>> for tokens, score in beam_search(model, 2, 2):
    ...     print(np.array(tokens), round(float(np.exp(score)), 2))
    [1 1] 0.36
    [0 0] 0.33
    >>> for tokens, score in beam_search(model, 2, 2, end_token=0):
    ...     print(np.array(tokens), round(float(np.exp(score)), 2))
    [0] 0.6
    [1 1] 0.36
    """
    beams: list[tuple[list[int], float]] = [([], 0.0)]
    for _ in range(steps):
        candidates = []
        for tokens, score in beams:
            if tokens[-1:] == [end_token]:
                candidates.append((tokens, score))
            else:
                for token, log_prob in enumerate(next_log_probs(tokens)):
                    candidates.append(([*tokens, token], score + log_prob))
        beams = sorted(candidates, key=lambda beam: -beam[1])[:width]
    return beams
