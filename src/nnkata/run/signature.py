"""Checking that an answer still has the functions and arguments of its stub."""

import inspect
import math
from collections.abc import Callable
from typing import Any

from nnkata.calls import Signature
from nnkata.run.outcome import Stop


def missing(name: str, signature: Signature | None) -> Stop:
    begins = f" It must begin `def {signature.spelt(name)}:`." if signature else ""
    text = f"There is no function called {name}. Was it renamed, or indented?{begins}"
    return Stop("missing-function", text)


def complaint(function: Callable[..., Any], name: str, wanted: Signature) -> str | None:
    """Why the function cannot be called as the stub's could, if it cannot."""
    try:
        signature = inspect.signature(function)
    except ValueError:  # a function written in C: its calls will tell
        return None
    changed = f"The arguments of {name} have changed. They must stay {wanted.spelt(name)}."
    try:
        signature.bind(*wanted.required)
        signature.bind(*wanted.required, **wanted.defaults)
    except TypeError:
        return changed
    stars = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)
    for own, expected in zip(
        signature.parameters.values(), [*wanted.required, *wanted.defaults], strict=False
    ):
        if own.kind in stars:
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
