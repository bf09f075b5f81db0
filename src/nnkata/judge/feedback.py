"""A verdict as text for a learner."""

import re
import textwrap

from nnkata.judge.verdict import Verdict

WIDTH = 80
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\ud800-\udfff]")


def parts(verdict: Verdict, help_command: str = "kata hint {}") -> list[tuple[str, str]]:
    """The paragraphs of a report, each with its role: headline, evidence, sentence or footer."""
    sentence = verdict.mistake or verdict.advice
    paragraphs = [
        ("headline", textwrap.fill(f"{verdict.exercise}: {verdict.headline}", WIDTH)),
        ("evidence", textwrap.indent(verdict.evidence, "  ")),
        ("sentence", textwrap.indent(textwrap.fill(sentence, WIDTH - 4), "  ")),
        ("footer", "" if verdict.passed else _footer(verdict, help_command)),
    ]
    return [(role, printable(text)) for role, text in paragraphs if text.strip()]


def report(verdict: Verdict) -> str:
    return "\n\n".join(text for _, text in parts(verdict))


def searching(replayed: Verdict) -> str:
    """What to say while a replay's pass waits for the search."""
    return f"{replayed.exercise}: {replayed.headline}. Searching fresh inputs..."


def printable(text: str) -> str:
    """Spell out control characters, so that a learner's text cannot drive a terminal."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def _footer(verdict: Verdict, help_command: str) -> str:
    place = f"{verdict.path}:{verdict.line}" if verdict.line else verdict.path
    more = f"more help: {help_command.format(verdict.blocked_by or verdict.exercise)}"
    gap = " " * 8 if len(place + more) <= WIDTH - 10 else "\n  "
    return f"  {place}{gap}{more}" if place else f"  {more}"
