"""The limits that an answer is held to, wherever it runs, and a timer that needs no thread.

An answer is compiled with a look at the timer in each loop and function.
"""

import ast
import os
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from math import inf
from time import monotonic, process_time
from typing import Any

from nnkata.course.stub import is_docstring, is_unwritten
from nnkata.run.outcome import OUT_OF_TIME, RUNAWAYS, TOO_SLOW, Stop

# For one call.
CPU_SECONDS = 4
CLOCK_SECONDS = 20  # for code that waits; generous, since a busy machine makes everything wait
PRINTED = 1_000_000  # characters

EXERCISE_SECONDS = 15 * 60  # on the clock, for all the calls of one verdict

# For a worker, which is watched from outside.
MEMORY = 512 * 2**20
THREADS = 64
WRITTEN = 128 * 2**20  # bytes, by one call

UNTIMED = {"__tick__": object, "__timed__": iter}  # in place of a timer's, for a lab
_STRIDE = 64  # rounds of a `for` between two looks at the timer


def use_one_thread() -> None:
    """Before NumPy loads. More gain nothing on small matrices, and slow a busy machine tenfold."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


class Timer:
    def __init__(self, cpu_seconds: float = CPU_SECONDS) -> None:
        self._seconds = cpu_seconds
        self._due = self._cpu_due = self._clock_due = inf
        self._cpu_stale = 0.0
        self.builtins = {"__tick__": self.tick, "__timed__": self._timed}

    def start(self) -> None:
        now = monotonic()
        self._due, self._clock_due = now + self._seconds, now + CLOCK_SECONDS
        if now > self._cpu_stale:  # reading the CPU's time takes longer than many a call
            self._cpu_due, self._cpu_stale = process_time() + self._seconds, now + 0.01

    def stop(self) -> None:
        self._due = inf

    def tick(self) -> bool:
        """Once the time is up this raises every time, in case the answer catches it."""
        if monotonic() > self._due:
            if process_time() > self._cpu_due:
                raise Stop(TOO_SLOW, RUNAWAYS[TOO_SLOW])
            if monotonic() > self._clock_due:
                raise Stop(OUT_OF_TIME, RUNAWAYS[OUT_OF_TIME])
        return True

    def _timed(self, items: Iterable[Any]) -> Iterator[Any]:
        return chain.from_iterable(self._strides(iter(items)))

    def _strides(self, items: Iterator[Any]) -> Iterator[Iterable[Any]]:
        for first in items:
            self.tick()
            yield (first,)
            yield islice(items, _STRIDE - 1)


def add_ticks(nodes: Iterable[ast.AST]) -> None:
    """Make each of these loops and functions look at the timer."""
    for node in nodes:
        match node:
            case ast.While(test):
                node.test = ast.copy_location(ast.BoolOp(ast.And(), [_call(test), test]), test)
            case ast.For(iter=items) | ast.comprehension(iter=items, is_async=0):
                node.iter = _call(items, "__timed__", items)
            case ast.FunctionDef(body=body) if not is_unwritten(node):  # a stub must stay one
                tick = ast.copy_location(ast.Expr(_call(body[0])), body[0])
                body.insert(is_docstring(body[0]), tick)


def _call(place: ast.AST, function: str = "__tick__", *arguments: ast.expr) -> ast.expr:
    name = ast.copy_location(ast.Name(function, ast.Load()), place)
    return ast.copy_location(ast.Call(name, list(arguments), []), place)
