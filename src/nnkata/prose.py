"""Putting things into a sentence."""

from collections.abc import Iterable


def listed(items: Iterable[object]) -> str:
    """As in "a, b and c"."""
    words = list(map(str, items))
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)
