"""Checks, as an author declares them, and reading them from a check file."""

from __future__ import annotations

import inspect
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from nnkata import files
from nnkata.errors import KataError, refuse_unknown

Size = int | tuple[int, int]


@dataclass(frozen=True)
class Check:
    reference: Callable[..., Any]
    arguments: dict[str, Any]
    usual_size: Size = (2, 4)
    sizes: dict[str, Size] = field(default_factory=dict)
    note: str = ""
    needs_floats: bool = False

    def but(self, **arguments: Any) -> Check:
        """The same check with some arguments added or replaced, and without its note."""
        derived = check(self.reference, **(self.arguments | arguments))
        return replace(self, arguments=derived.arguments, note="")

    def sized(self, usual: Size | None = None, /, **sizes: Size) -> Check:
        """The same check with other sizes, or (least, most) ranges, for all axes or named ones."""
        return replace(self, usual_size=usual or self.usual_size, sizes=self.sizes | sizes, note="")

    def floats(self) -> Check:
        """The same check, but whole numbers too must come as floats where TensorFlow's do."""
        return replace(self, needs_floats=True)

    def says(self, note: str) -> Check:
        """Add what to tell a learner who fails here first, when no known mistake matches."""
        return replace(self, note=" ".join(note.split()))


def check(reference: Callable[..., Any], /, **arguments: Any) -> Check:
    """Compare the learner's function with the reference of the same name.

    Each argument is a Hypothesis strategy or a fixed value. One left out keeps its default.
    """
    parameters = inspect.signature(reference).parameters
    refuse_unknown(arguments, parameters, f"the arguments of {reference.__name__}")
    for name, parameter in parameters.items():
        if name not in arguments and parameter.default is parameter.empty:
            raise KataError(f"this check of {reference.__name__} gives no value for {name}.")
    return Check(reference, {name: arguments[name] for name in parameters if name in arguments})


@dataclass(frozen=True)
class Either:
    forms: tuple[Any, ...]


def either(*forms: Any) -> Either:
    """What a reference returns when several results are right. An answer must keep to one."""
    return Either(forms)


@dataclass(frozen=True)
class CheckFile:
    path: Path
    checks: dict[str, Check]  # by the name that learners see: test_a_batch is "a batch"
    namespace: dict[str, Any]


def read(path: Path) -> CheckFile:
    namespace: dict[str, Any] = {"__name__": path.stem, "__file__": str(path)}
    text = files.read_text(path)
    try:
        exec(compile(text, str(path), "exec"), namespace)
    except (Exception, SystemExit) as error:
        raise error_in(path, error) from None
    checks = {
        name.removeprefix("test_").replace("_", " "): value
        for name, value in namespace.items()
        if name.startswith("test_") and isinstance(value, Check)
    }
    if not checks:
        raise KataError(f"{files.shown(path)} has no check. Write `test_NAME = check(...)`.")
    return CheckFile(path, checks, namespace)


def error_in(path: Path, error: BaseException, context: str = "") -> KataError:
    """Turn whatever a check file raised into a message with its file and line."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [
        f":{frame.lineno}" for frame in frames if Path(frame.filename).resolve() == path.resolve()
    ]
    cause = (
        str(error)
        if isinstance(error, KataError) or not isinstance(error, (Exception, SystemExit))
        else f"{type(error).__name__}: {error}"
    )
    return KataError(f"{files.shown(path)}{lines[-1] if lines else ''}: {context}{cause}")
