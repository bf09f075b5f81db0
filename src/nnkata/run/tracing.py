"""Counting the lines that an answer runs. Unlike a time, that is the same on every machine."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from math import inf
from pathlib import Path
from time import monotonic
from types import CodeType, FrameType
from typing import Any

from nnkata.run import limits
from nnkata.run.outcome import Stop

_SECONDS_FOR_A_LINE = 0.1  # of edited code, whose integers may double their digits in each round
_STEPS_OF_A_SLOW_LINE = 200_000


class Tracer:
    def __init__(
        self, is_counted: Callable[[CodeType], bool], most: float | None, is_brief: bool = False
    ) -> None:
        self.steps = 0
        self.called: dict[CodeType, bool] = {}  # each with whether it is counted
        self.lines: set[tuple[str, int]] = set()
        self._is_counted, self._most = is_counted, most or inf
        self._is_brief = is_brief
        self._timer, self._next_look = limits.Timer(_SECONDS_FOR_A_LINE), 0.0

    def call(self, function: Callable[[], Any]) -> Any:
        self.steps, before = 0, sys.gettrace()
        self._timer.start()
        sys.settrace(self._enter)
        try:
            return function()
        finally:
            sys.settrace(before)

    def _enter(self, frame: FrameType, event: str, argument: object) -> Any:
        code = frame.f_code
        if code not in self.called:
            self.called[code] = self._is_counted(code)
        return self._line if self.called[code] else None

    def _line(self, frame: FrameType, event: str, argument: object) -> Any:
        if not self._is_brief:
            self.lines.add((frame.f_code.co_filename, frame.f_lineno))
        elif monotonic() > self._next_look:
            self._look_at_the_timer()
        self.steps += event == "line"
        if self.steps > self._most:
            raise Stop("too-many-steps", "")
        return self._line

    def _look_at_the_timer(self) -> None:
        self.steps += _STEPS_OF_A_SLOW_LINE  # which stand if the timer raises
        self._timer.tick()
        self.steps -= _STEPS_OF_A_SLOW_LINE
        self._timer.start()
        self._next_look = monotonic() + _SECONDS_FOR_A_LINE / 10


@contextmanager
def memory_capped() -> Iterator[None]:
    """For code that nobody wrote, and that may ask for any amount. Only Linux offers the means."""
    if sys.platform != "linux":
        yield
        return
    import resource

    before = resource.getrlimit(resource.RLIMIT_AS)
    with suppress(OSError, ValueError):  # a worker may not, and has its cap already
        used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + limits.MEMORY // 2, before[1]))
    try:
        yield
    finally:
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_AS, before)
