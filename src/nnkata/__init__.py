"""Learn how a neural network works by writing one.

A check file uses `check`, `either`, `inputs` and `tf`. A notebook uses the rest. Each is imported
at first use, so that no command pays for what it does not need.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from nnkata.course import inputs
    from nnkata.course.checks import check, either
    from nnkata.course.tensorflow import tf
    from nnkata.learn.notebook import hint, import_earlier, lab, progress, show, solution, verify

__all__ = [
    "check",
    "either",
    "hint",
    "import_earlier",
    "inputs",
    "lab",
    "progress",
    "show",
    "solution",
    "tf",
    "verify",
]

_HOMES = {
    "check": "course.checks",
    "either": "course.checks",
    "tf": "course.tensorflow",
    "show": "learn.notebook",
    "verify": "learn.notebook",
    "hint": "learn.notebook",
    "solution": "learn.notebook",
    "progress": "learn.notebook",
    "lab": "learn.notebook",
    "import_earlier": "learn.notebook",
}


def __getattr__(name: str) -> Any:
    if name == "inputs":
        return import_module("nnkata.course.inputs")
    if name in _HOMES:
        return getattr(import_module(f"nnkata.{_HOMES[name]}"), name)
    raise AttributeError(f"module 'nnkata' has no attribute {name!r}")
