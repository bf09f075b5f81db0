"""The one error that users are meant to read."""

from collections.abc import Callable, Iterable


class KataError(Exception):
    """Something that the user can put right. It is shown without a traceback."""

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows."""
        return [str(self)]


def suggestion(word: str, known: Iterable[str], spelt: Callable[[str], str] = str) -> str:
    """Name the known word nearest to a misspelt one, as a sentence to append."""
    from difflib import get_close_matches

    nearest = get_close_matches(word, list(known), n=1, cutoff=0.5)
    return f" Did you mean {spelt(nearest[0])}?" if nearest else ""


def refuse_unknown(keys: Iterable[str], known: Iterable[str], where: str) -> None:
    """Raise on the first key that is not known, so that a misspelt setting is never ignored."""
    known = list(known)
    for key in keys:
        if key not in known:
            advice = suggestion(key, known) or f" The choices are {', '.join(known)}."
            raise KataError(f"{where}: {key!r} is unknown.{advice}")
