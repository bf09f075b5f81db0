"""Byte-pair merging: learn which pieces of text deserve a token.

With a token for each letter, texts are long. With one for each word, a new word
has none. Byte-pair encoding finds pieces in between. A computer stores any text
as bytes, whole numbers from 0 to 255: "a" is 97, "b" is 98 and "n" is 110.
Those are the first tokens. Then, again and again:

1. Find the commonest pair of neighbours.
2. Put one new token in its place, all through the text. That is a merge. The
   first new token is 256, the next 257, and so on.

    "banana"                  [98, 97, 110, 97, 110, 97]
    (97, 110) becomes 256     [98, 256, 256, 97]              256 is "an"
    (98, 256) becomes 257     [257, 256, 97]                  257 is "ban"

Count afresh after each merge, since new tokens make new pairs. The fine print:

- Order matters: (97, 110) and (110, 97) are different pairs.
- In a tie, take the pair whose first appearance is earliest. Above, (97, 110)
  and (110, 97) both occur twice. A pair that occurs only once can win too.
- Counting looks at every two neighbours, so [7, 7, 7] holds (7, 7) twice.
- Merging goes from left to right, and uses each token at most once. So if
  (7, 7) becomes 256, then [7, 7, 7] becomes [256, 7].

Tokens are Python integers in a plain list, and a pair is a tuple of two. Leave
the lists that you are given unchanged, and keep nothing between calls.

Tools: zip, and Counter, which counts numbers, letters or tuples, but not lists.
If c = Counter("noon!"), then c["o"] is 2, and c.most_common(1) is [("n", 2)]: a
list of the one commonest item with its count. In a tie, it has the one met
first. A `while i < 5:` loop repeats as long as its condition holds, and leaves
it to you how far i moves each time.

In Hugging Face's tokenizers: `ByteLevelBPETokenizer`, which also keeps merges
from crossing between words. The paper is by Sennrich, Haddow and Birch, 2016.
"""

from collections import Counter


def most_frequent_pair(tokens: list[int]) -> tuple[int, int]:
    """Return the commonest pair of neighbours; in a tie, the one met first.

    tokens: two or more integers, from 0 up, which may be above 255

    >>> [int(token) for token in most_frequent_pair([98, 97, 110, 97, 110, 97])]
    [97, 110]
    """
    raise NotImplementedError


def merge_pair(tokens: list[int], pair: tuple[int, int], new_token: int) -> list[int]:
    """Return a list of the tokens, with new_token in place of each such pair.

    tokens may have any length, even 0, and need not hold the pair. new_token is
    in neither tokens nor pair.

    >>> [int(token) for token in merge_pair([7, 7, 7, 5, 7, 7], (7, 7), 256)]
    [256, 7, 5, 256]
    """
    raise NotImplementedError


def learn_merges(tokens: list[int], count: int) -> tuple[list[tuple[int, int]], list[int]]:
    """Return (merges, tokens): the pairs merged, in order, and the text after.

    tokens: any number of bytes, even none    count: 0 or more

    Make count merges. Stop early only when fewer than two tokens are left.

    >>> merges, tokens = learn_merges([98, 97, 110, 97, 110, 97], 2)
    >>> [(int(first), int(second)) for first, second in merges]
    [(97, 110), (98, 256)]
    >>> [int(token) for token in tokens]
    [257, 256, 97]
    """
    raise NotImplementedError
