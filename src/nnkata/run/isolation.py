"""Keeping an answer and the process around it apart: its prints, and the settings it changes."""

import builtins
import io
import os
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from operator import is_
from pathlib import Path
from types import FrameType, ModuleType
from typing import IO, Any, NoReturn

import numpy as np

from nnkata.run import limits
from nnkata.run.outcome import RUNAWAYS, TOO_WORDY, Stop

_KEPT = 2000  # characters of what one call prints
_ABSENT = object()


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
        if self._count > limits.PRINTED:
            raise Stop(TOO_WORDY, RUNAWAYS[TOO_WORDY])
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


def _set_environment(variables: dict[str, str]) -> None:
    os.environ.clear()
    os.environ.update(variables)


def _folder(os: Any) -> str:
    try:
        return str(os.getcwd())
    except FileNotFoundError:  # the answer went into a temporary folder, which is gone
        return "."


# By library, how to get and how to set what it keeps elsewhere than in its own names.
_SETTINGS: dict[str, list[tuple[Callable[[Any], Any], Callable[[Any, Any], object]]]] = {
    "os": [
        (_folder, lambda os, folder: os.chdir(folder)),
        (lambda os: os.environ.copy(), lambda os, variables: _set_environment(variables)),
    ],
    "sys": [
        (lambda sys: list(sys.path), lambda sys, path: sys.path.__setitem__(slice(None), path)),
        (lambda sys: sys.getrecursionlimit(), lambda sys, limit: sys.setrecursionlimit(limit)),
    ],
    "numpy": [(lambda np: np.get_printoptions(), lambda np, how: np.set_printoptions(**how))],
    "decimal": [(lambda d: d.getcontext().copy(), lambda d, context: d.setcontext(context))],
}


class _Library:
    """A library that an answer has imported, and what the answer has changed in it."""

    def __init__(self, module: ModuleType) -> None:
        self.replaced: list[str] = []
        self._module, self._settings = module, _SETTINGS.get(module.__name__, [])
        self._own_names: dict[str, Any] = {}
        self._own_settings: dict[int, Any] = {}

    def enter(self) -> None:
        self._names = dict(vars(self._module))
        self._values = [get(self._module) for get, _ in self._settings]
        vars(self._module).update(self._own_names)
        for index, value in self._own_settings.items():
            self._settings[index][1](self._module, value)

    def leave(self) -> None:
        names, before = self._module.__dict__, self._names
        if _len(names) != _len(before) or not _all(_map(is_, names.values(), before.values())):
            now = names.copy()
            names.update(before)
            self._own_names = {
                name: value
                for name, value in now.items()
                if before.get(name, _ABSENT) is not value
                and (name in before or not isinstance(value, ModuleType))  # or it came in late
            }
            for name in self._own_names.keys() - before.keys():
                del names[name]
            self.replaced = [name for name in self._own_names if name in before]
        for index, (get, put) in enumerate(self._settings):
            if (value := get(self._module)) != self._values[index]:
                self._own_settings[index] = value
                put(self._module, self._values[index])


class Isolation:
    """What one loading of an answer changes holds while it runs, and at no other time."""

    def __init__(self) -> None:
        self._libraries = {np: _Library(np)}

    @property
    def replaced(self) -> list[str]:
        """Those of NumPy's own names that the answer has replaced."""
        return self._libraries[np].replaced

    def watch(self, module: ModuleType) -> None:
        if module not in self._libraries:
            self._libraries[module] = _Library(module)
            self._libraries[module].enter()

    @contextmanager
    def running(self) -> Iterator[Console]:
        console = Console()
        before = sys.stdin, sys.stdout, sys.stderr, sys.argv, os._exit, builtins.input
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            sys.stdin = sys.stdout = sys.stderr = console
            sys.argv, os._exit, builtins.input = [""], _refuse_exit, console.input
            for library in self._libraries.values():
                library.enter()
            try:
                yield console
            finally:
                for library in self._libraries.values():
                    library.leave()
                sys.stdin, sys.stdout, sys.stderr, sys.argv, os._exit, builtins.input = before


_len, _all, _map = len, all, map  # an answer may have replaced them


def is_debugger(frame: FrameType) -> bool:
    name = frame.f_globals.get("__name__")
    return isinstance(name, str) and (name in ("bdb", "pdb") or "pydevd" in name)


def under_debugger(frame: FrameType | None) -> bool:
    while frame is not None and not is_debugger(frame):
        frame = frame.f_back
    return frame is not None


def _refuse_keyboard() -> None:
    if not under_debugger(sys._getframe()):
        raise Stop(
            "keyboard",
            "Your code waits for the keyboard, with input(). "
            "An answer gets all that it needs from its arguments.",
        )


def _refuse_exit(status: int) -> NoReturn:
    raise Stop(
        "exit", "Your code ends the whole program, with os._exit(). Return a result instead."
    )
