"""A key-value cache: work out each token's key and value only once.

To write one more token, your GPT reads the whole text again. Writing 1000 that
way means reading 1 + 2 + ... + 1000 of them, about half a million. Yet no token
sees a later one, so its key and value never change. Keep them, and only the new
tokens need go through the model. A store of finished work is called a cache.

append takes the keys and values of the new tokens: a whole prompt (the text
that the model is to continue), one token, or any number, at any time. It
returns those that their queries will need, oldest first. Without a window, that
is every token so far, the new ones included.

With a window, as in grouped-query attention, a token sees itself and the
window - 1 before it. The first of the new tokens looks furthest back. So return
exactly these, and feel free to forget the rest:

    the last window - 1 earlier tokens (all, if there are fewer),
    and then every new token, even if they are more than the window

Here each letter stands for a token's key, or for its value:

    append     window=None        window=3       length
    A          A                  A                1
    B C D E    A B C D E          A B C D E        5
    F          A B C D E F        D E F            6
    G H        A B C D E F G H    E F G H          8

length counts forgotten tokens too, so it is the position of the next token.

A text may be of any length, and a model has a cache for each layer, so two
caches must share nothing. Leave the arguments unchanged. Nobody else changes
the arrays that go in or come out, so you need not copy them, and what you
return has to stay right only until that cache's next append.

Tools: np.concatenate, and slices. A negative start counts from the end: if a is
[5, 6, 7], then a[-2:] is [6, 7], and a[-9:] is all of it. Beware of a[-0:],
which is a[0:], and so all of it too.

In Hugging Face's transformers: one layer of `DynamicCache`. Shazeer (2019),
"Fast Transformer Decoding", works out what such a cache costs.
"""

import numpy as np


class KeyValueCache:
    """The keys and values of one layer, for the tokens so far.

    >>> cache = KeyValueCache(window=2)
    >>> prompt, token = np.array([[[1.0], [2.0], [3.0]]]), np.array([[[4.0]]])
    >>> keys, values = cache.append(prompt, 10 * prompt)
    >>> keys, values = cache.append(token, 10 * token)
    >>> np.allclose(keys, [[[3], [4]]]), np.allclose(values, [[[30], [40]]])
    (True, True)
    >>> int(cache.length)
    4
    """

    def __init__(self, window: int | None = None) -> None:
        """Begin empty. self.length counts every token that was ever appended.

        window is None, for no limit, or an integer from 1 up.
        """
        raise NotImplementedError

    def append(self, key: np.ndarray, value: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Add new tokens, and return the (keys, values) that any of them sees.

        key and value: (groups, new, depth)    results: (groups, seen, depth)
        Each size is 1 or more. groups and depth are the same in every append.
        """
        raise NotImplementedError
