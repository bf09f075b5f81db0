"""Checking that an answer still has the functions and arguments of its stub."""

import inspect
import math
from collections.abc import Callable, Mapping
from typing import Any

from nnkata.answers.outcome import Stop
from nnkata.calls import Signature


def find(namespace: Mapping[str, Any], name: str, signature: Signature) -> Callable[..., Any]:
    """The answer's function, provided that it can be called as the stub's could."""
    function = namespace.get(name)
    if not callable(function):
        raise Stop(
            f"There is no function called {name}. Was it renamed, or indented? "
            f"It must begin `def {signature.spelt(name)}:`."
        )
    complaint = _complaint(function, name, signature)
    if complaint:
        path, line = place(function)
        raise Stop(complaint, path=path, line=line)
    return function  # type: ignore[no-any-return]


def place(function: Callable[..., Any]) -> tuple[str, int]:
    code = getattr(inspect.unwrap(function), "__code__", None)
    return (code.co_filename, code.co_firstlineno) if code else ("", 0)


def _complaint(function: Callable[..., Any], name: str, wanted: Signature) -> str | None:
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
