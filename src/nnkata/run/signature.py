"""Checking that an answer still has the functions and arguments of its stub."""

import inspect
import math
from collections.abc import Callable
from typing import Any

from nnkata.calls import Signature
from nnkata.run.outcome import Stop


def missing(name: str, signature: Signature | None, exercise: str, has_others: bool) -> Stop:
    """With no other function in its place, it was deleted, or is new in the lesson."""
    kind = "class" if name[0].isupper() else "function"
    if not has_others:
        advice = f"`kata show {exercise}` prints the current stub, to copy it from."
    else:
        advice = "Was it renamed, or indented?"
        advice += f" It must begin `def {signature.spelt(name)}:`." if signature else ""
    return Stop("missing-function", f"There is no {kind} called {name}. {advice}")


def reused(name: str) -> Stop:
    return Stop(
        "name-reused",
        f"Further down, the name {name} is reused for a value, so your function of that name is "
        "gone. Give that value another name.",
    )


def complaint(function: Callable[..., Any], name: str, wanted: Signature) -> str | None:
    """Why the function cannot be called as the stub's could, if it cannot."""
    try:
        signature = inspect.signature(function)
    except ValueError:  # a function written in C: its calls will tell
        return None
    changed = f"The arguments of {name} have changed. They must stay {wanted.spelt(name)}."
    try:
        by_name = dict.fromkeys(wanted.by_name)
        signature.bind(*wanted.required, **by_name)
        signature.bind(*wanted.required, **by_name, **wanted.defaults)
    except TypeError:
        return changed
    stars = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)
    for own, expected in zip(
        signature.parameters.values(), [*wanted.required, *wanted.defaults], strict=False
    ):
        if own.kind in stars or (wanted.by_name and own.name not in wanted.required):
            break
        if own.name != expected:
            return changed
        if _differ(own.default, wanted.defaults.get(expected)):
            return (
                f"The default of {expected} has changed to {own.default!r}. "
                f"It must stay {wanted.defaults[expected]!r}."
            )
    return None


def _differ(own: object, wanted: object) -> bool:
    """Only numbers are compared: a default of None may stand for the right one."""
    if isinstance(own, (int, float)) and isinstance(wanted, (int, float)):
        return not math.isclose(own, wanted)
    return False
