"""Outcomes on their way from a worker, whose answer could have written anything in their place."""

from typing import Any

from nnkata import plain
from nnkata.answers.outcome import Fault, Outcome

LONGEST = 32 * 2**20
GARBLED = "Your code interferes with the process that runs it, so its results cannot be read."


def encode(outcomes: list[Outcome]) -> bytes:
    """Most outcomes are only a value, and are sent as only that."""
    return plain.dumps([list(each if any(each[1:]) else each[:1]) for each in outcomes])


def decode(reply: bytes, count: int) -> list[Outcome]:
    """Read a reply, trusting neither its length nor the type of anything in it."""
    outcomes = [_outcome(*fields) for fields in plain.loads(reply)]
    if len(outcomes) != count and not (len(outcomes) < count and outcomes[-1].ran_away):
        raise ValueError("the wrong number of outcomes")
    return outcomes


def _outcome(value: Any, *details: Any) -> Outcome:
    if not details:
        return Outcome(plain.of(value))
    fault, printed, used, warnings = details
    if fault is not None:
        *texts, line = fault
        kind, text, trace, path = (str(each)[:2000] for each in texts)
        fault = Fault(kind, text, trace, path, int(line))
    return Outcome(
        plain.of(value), fault, str(printed), list(map(str, used)), list(map(str, warnings))
    )


def are_places(value: Any, count: int) -> bool:
    return (
        isinstance(value, list)
        and len(value) == count
        and all(isinstance(each, tuple) and list(map(type, each)) == [str, int] for each in value)
    )
