"""The surroundings that an answer runs in, put back as they were afterwards."""

import builtins
import io
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from operator import is_
from pathlib import Path
from typing import IO, NoReturn

import numpy as np

from nnkata.answers.outcome import RUNAWAY, Stop
from nnkata.answers.watchdog import WATCHDOG, under_debugger

MOST_PRINTED = 1_000_000  # characters, by one call
_KEPT = 2000
_NUMPY = dict(vars(np))


class Console(io.TextIOBase):
    """Keeps what an answer prints and refuses it the keyboard, but lets a debugger through."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self._stdin, self._stdout, self._input = sys.stdin, sys.stdout, input
        self._kept = ""
        self._count = 0

    def write(self, text: str) -> int:
        if "pdb" in sys.modules and under_debugger(sys._getframe()):
            self._stdout.write(text)
            self._stdout.flush()
            return len(text)
        if self._count < _KEPT:
            self._kept += text[:_KEPT]
        self._count += len(text)
        if self._count > MOST_PRINTED:
            raise Stop("Your code prints without end. Is a print in an endless loop?", RUNAWAY)
        return len(text)

    def readline(self, size: int | None = -1) -> str:  # type: ignore[override]
        _refuse_keyboard()
        return self._stdin.readline()

    read = readline

    def input(self, prompt: object = "") -> str:
        """A notebook has an `input` of its own, which never reads `sys.stdin`."""
        _refuse_keyboard()
        return self._input(prompt)

    @cached_property
    def buffer(self) -> IO[bytes]:
        """Bytes that are printed go nowhere."""
        return Path(os.devnull).open("wb")

    def reconfigure(self, **settings: object) -> None:
        """Files written for a Windows console often begin by calling this."""

    def take(self) -> str:
        kept, self._kept, self._count = self._kept, "", 0
        return kept


@contextmanager
def isolated() -> Iterator[Console]:
    console = Console()
    before = sys.stdin, sys.stdout, sys.stderr, os._exit, builtins.input
    folder = os.getcwd()  # noqa: PTH109
    with warnings.catch_warnings(), np.errstate(all="ignore"), WATCHDOG.watching():
        warnings.simplefilter("ignore")
        sys.stdin = sys.stdout = sys.stderr = console
        os._exit, builtins.input = _refuse_exit, console.input
        try:
            yield console
        finally:
            sys.stdin, sys.stdout, sys.stderr, os._exit, builtins.input = before
            if os.getcwd() != folder:  # noqa: PTH109
                os.chdir(folder)


def mend_numpy() -> list[str]:
    """Undo any replacement of NumPy's functions, and name those that had been replaced."""
    current = vars(np)
    if all(map(is_, _NUMPY.values(), current.values())) and len(current) >= len(_NUMPY):
        return []
    replaced = [name for name, value in _NUMPY.items() if current.get(name, current) is not value]
    current.update(_NUMPY)
    return replaced


def _refuse_keyboard() -> None:
    if not under_debugger(sys._getframe()):
        raise Stop(
            "Your code waits for the keyboard, with input(). "
            "An answer gets all that it needs from its arguments."
        )


def _refuse_exit(status: int) -> NoReturn:
    raise Stop("Your code ends the whole program, with os._exit(). Return a result instead.")
