"""Checks, as an author declares them."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from nnkata.errors import KataError, refuse_unknown

Size = int | tuple[int, int]


@dataclass(frozen=True, eq=False)
class Note:
    text: str


@dataclass(frozen=True)
class Check:
    reference: Callable[..., Any]
    driver: Callable[..., Any] | None
    arguments: dict[str, Any]
    usual_size: Size = (2, 4)
    sizes: dict[str, Size] = field(default_factory=dict)
    note: Note | None = None
    needs_floats: bool = False
    is_hidden: bool = False

    @property
    def function(self) -> str:
        """What a case calls: the driver, or else the learner's function of the reference's name."""
        return (self.driver or self.reference).__name__

    def but(self, **arguments: Any) -> Check:
        """The same check with some arguments added or replaced."""
        derived = check(self.reference, self.driver, **(self.arguments | arguments))
        return replace(self, arguments=derived.arguments)

    def sized(self, usual: Size | None = None, /, **sizes: Size) -> Check:
        """The same check with other sizes, or (least, most) ranges, for all axes or named ones."""
        return replace(self, usual_size=usual or self.usual_size, sizes=self.sizes | sizes)

    def floats(self) -> Check:
        """The same check, but whole numbers too must come as floats where TensorFlow's do."""
        return replace(self, needs_floats=True)

    def hidden(self) -> Check:
        """The same check, but only grading runs it, and no handout holds it."""
        return replace(self, is_hidden=True)

    def says(self, note: str) -> Check:
        """Add what to tell a learner who fails here first, when no known mistake matches."""
        return replace(self, note=Note(" ".join(note.split())))


def check(
    reference: Callable[..., Any], driver: Callable[..., Any] | None = None, /, **arguments: Any
) -> Check:
    """Compare the learner's function of the same name with the reference; or compare a driver.

    Each argument is a Hypothesis strategy or a fixed value. One left out keeps its default.
    """
    if not inspect.isfunction(reference) or not (driver is None or inspect.isfunction(driver)):
        raise KataError("check() takes the reference, perhaps a driver, and then named arguments.")
    parameters = inspect.signature(reference).parameters
    if "answer" in parameters and driver and "answer" not in inspect.signature(driver).parameters:
        raise KataError(
            f"the reference comes first: check({driver.__name__}, {reference.__name__}, ...)."
        )
    refuse_unknown(arguments, parameters, f"the arguments of {reference.__name__}")
    for name, parameter in parameters.items():
        if name not in arguments and parameter.default is parameter.empty:
            raise KataError(f"this check of {reference.__name__} gives no value for {name}.")
    return Check(reference, driver, {n: arguments[n] for n in parameters if n in arguments})


@dataclass(frozen=True)
class Either:
    forms: tuple[Any, ...]


def either(*forms: Any) -> Either:
    """What a reference returns when several results are right. An answer must keep to one."""
    return Either(forms)
