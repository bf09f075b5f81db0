"""Keeping an answer and the process around it apart: its prints, and the settings it changes."""

import builtins
import decimal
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


def _set_decimal(fields: tuple[Any, ...]) -> None:
    context = decimal.getcontext()
    context.prec, context.rounding, context.Emin, context.Emax, context.traps = fields


def _get_decimal() -> tuple[Any, ...]:
    context = decimal.getcontext()
    return context.prec, context.rounding, context.Emin, context.Emax, dict(context.traps)


_SETTINGS: list[tuple[Callable[[], Any], Callable[[Any], object]]] = [
    (os.getcwd, os.chdir),
    (lambda: list(sys.path), lambda entries: sys.path.__setitem__(slice(None), entries)),
    (sys.getrecursionlimit, sys.setrecursionlimit),
    (np.get_printoptions, lambda options: np.set_printoptions(**options)),
    (os.environ.copy, _set_environment),
    (_get_decimal, _set_decimal),
]


class Isolation:
    """What one loading of an answer changes holds while it runs, and at no other time."""

    def __init__(self) -> None:
        self._settings: dict[int, Any] = {}
        self._changes: dict[ModuleType, dict[str, Any]] = {np: {}, builtins: {}}
        self._before: dict[ModuleType, dict[str, Any]] = {}
        self.replaced: list[str] = []  # those of NumPy's own functions that it has replaced

    def watch(self, library: ModuleType) -> None:
        if library not in self._changes:
            self._changes[library], self._before[library] = {}, dict(vars(library))

    @contextmanager
    def running(self) -> Iterator[Console]:
        console = Console()
        streams = sys.stdin, sys.stdout, sys.stderr, os._exit, builtins.input
        settings = [get() for get, _ in _SETTINGS]
        with warnings.catch_warnings(), np.errstate(all="ignore"):
            warnings.simplefilter("ignore")
            sys.stdin = sys.stdout = sys.stderr = console
            os._exit, builtins.input = _refuse_exit, console.input
            self._before = {library: dict(vars(library)) for library in self._changes}
            for library, changes in self._changes.items():
                vars(library).update(changes)
            for index, value in self._settings.items():
                _SETTINGS[index][1](value)
            try:
                yield console
            finally:
                for library, before in self._before.items():
                    self._restore(library, before)
                sys.stdin, sys.stdout, sys.stderr, os._exit, builtins.input = streams
                for index, (get, put) in enumerate(_SETTINGS):
                    if (value := _now(get)) != settings[index]:
                        self._settings[index] = value
                        put(settings[index])

    def _restore(self, library: ModuleType, before: dict[str, Any]) -> None:
        names = library.__dict__
        if _len(names) == _len(before) and _all(_map(is_, names.values(), before.values())):
            return
        now = names.copy()
        names.update(before)
        changes = {
            name: value
            for name, value in now.items()
            if before.get(name, _ABSENT) is not value
            and (name in before or not isinstance(value, ModuleType))  # else it was imported late
        }
        for name in changes.keys() - before.keys():
            del names[name]
        self._changes[library] = changes
        if library is np:
            self.replaced = [name for name in changes if name in before]


_len, _all, _map = len, all, map  # an answer may have replaced them


def _now(get: Callable[[], Any]) -> Any:
    try:
        return get()
    except FileNotFoundError:  # the answer went into a temporary folder, which is gone
        return os.curdir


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
