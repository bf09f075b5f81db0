"""A time limit that needs no signals: a thread that raises an exception in a call that overruns."""

import ctypes
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

CPU_SECONDS = 4
CLOCK_SECONDS = 20  # for code that waits; generous, since a busy machine makes everything wait
_TICK = 0.1


class Overrun(BaseException):
    pass


def is_debugger(frame: FrameType) -> bool:
    name = frame.f_globals.get("__name__")
    return isinstance(name, str) and (name in ("bdb", "pdb") or "pydevd" in name)


def under_debugger(frame: FrameType | None) -> bool:
    while frame is not None and not is_debugger(frame):
        frame = frame.f_back
    return frame is not None


class Watchdog:
    """While it is `watching`, set `call` to a new object for each call, and to None after it."""

    def __init__(self) -> None:
        self.call: object = None
        self._watched = 0
        self._awake = threading.Event()
        self._thread: threading.Thread | None = None

    @contextmanager
    def watching(self) -> Iterator[None]:
        if self._thread is None:
            self._thread = threading.Thread(target=self._watch, name="watchdog", daemon=True)
            self._thread.start()
        self._watched = threading.get_ident()
        self._awake.set()
        try:
            yield
        finally:
            self.call = None
            self._awake.clear()

    def _watch(self) -> None:
        timed, started, ticks = None, 0.0, 0
        while self._awake.wait():
            time.sleep(_TICK)
            ticks += 1  # counted rather than read off a clock, which runs on while a job is paused
            call = self.call
            if call is not timed or under_debugger(sys._current_frames().get(self._watched)):
                timed, started, ticks = call, time.process_time(), 0
            overdue = time.process_time() - started > CPU_SECONDS or ticks * _TICK > CLOCK_SECONDS
            if overdue and call is not None and call is self.call:
                # Raised again at every tick, in case the answer catches it.
                thread = ctypes.c_ulong(self._watched)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(Overrun))


WATCHDOG = Watchdog()
