"""Byte-pair merging: learn which pieces of text deserve a token."""

from collections import Counter


def most_frequent_pair(tokens: list[int]) -> tuple[int, int]:
    """Return the commonest pair of neighbours; in a tie, the one met first."""
    counts = Counter(zip(tokens, tokens[1:], strict=False))
    return max(counts, key=lambda pair: counts[pair])


def merge_pair(tokens: list[int], pair: tuple[int, int], new_token: int) -> list[int]:
    """Return a new list, with new_token in place of each pair, from left to right."""
    merged, i = [], 0
    while i < len(tokens):
        is_pair = tuple(tokens[i : i + 2]) == pair
        merged.append(new_token if is_pair else tokens[i])
        i += 2 if is_pair else 1
    return merged


def learn_merges(tokens: list[int], count: int) -> tuple[list[tuple[int, int]], list[int]]:
    """Return (merges, tokens) after count merges, or when under 2 tokens are left.

    The tokens given are bytes, and the new ones are 256, 257 and so on.
    """
    merges: list[tuple[int, int]] = []
    while len(merges) < count and len(tokens) > 1:
        pair = most_frequent_pair(tokens)
        tokens = merge_pair(tokens, pair, 256 + len(merges))
        merges.append(pair)
    return merges, tokens
