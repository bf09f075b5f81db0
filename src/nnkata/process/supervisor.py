"""Holding a worker to the limits from outside, where its answer cannot reach."""

import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress

import psutil

from nnkata.process.children import kill_tree
from nnkata.run import limits
from nnkata.run.outcome import ENDED, OUT_OF_TIME, RUNAWAYS, TOO_BIG, TOO_SLOW, TOO_WORDY, Fault

BEAT_SECONDS = 0.5  # a worker says so between calls, once it has been silent for this long
GRACE = 2  # seconds, so that the worker's own timer comes first: it knows the line
_TICK = 0.02
_CANCELLED = Fault(ENDED, "cancelled")


class Supervisor:
    """It kills a worker that passes a limit, which also ends the wait for its reply."""

    def __init__(self, cancelled: Callable[[], bool]) -> None:
        self.fault: Fault | None = None
        self._cancelled = cancelled
        self._watched: tuple[int, float] | None = None  # a new pair for each stretch of work
        self._lock = threading.Lock()
        threading.Thread(target=self._supervise, name="supervisor", daemon=True).start()

    def watch(self, pid: int | None, cpu_seconds: float = 0) -> None:
        """Count from now."""
        with self._lock:
            self._watched = None if pid is None else (pid, cpu_seconds)

    def _supervise(self) -> None:
        watched, ticks, cpu, written = None, 0, 0.0, 0
        while True:
            time.sleep(_TICK)
            ticks += 1  # counted rather than read off a clock, which runs on while a job is paused
            with self._lock, suppress(psutil.Error):
                if self._watched is None or self._watched is not watched:
                    watched, ticks = self._watched, 0  # most are answered before a second look
                    continue
                process = psutil.Process(self._watched[0])
                if ticks == 1:
                    cpu, written = _cpu(process), _written(process)
                used = (
                    self._watched[1] + cpu - _cpu(process),
                    ticks * _TICK,
                    _written(process) - written,
                )
                if fault := _CANCELLED if self._cancelled() else _passed_limit(process, *used):
                    self.fault = fault
                    kill_tree(process.pid)


def cause_of_death(status: int) -> Fault:
    if status in (-signal.SIGSEGV, 0xC0000005):
        return Fault(ENDED, "Your code crashed Python with a segmentation fault.")
    if status < 0:
        return Fault(ENDED, f"Your code crashed Python, which ended with signal {-status}.")
    text = f"Your code ended its process, as os._exit({status}) does. Return a result instead."
    return Fault(ENDED, text)


def _cpu(process: psutil.Process) -> float:
    return sum(process.cpu_times()[:2])


def _written(process: psutil.Process) -> int:
    with suppress(AttributeError, ValueError, RuntimeError, OSError):  # not every system counts it
        return int(process.io_counters().write_chars)
    return 0


def _passed_limit(
    process: psutil.Process, cpu_left: float, clock: float, written: int
) -> Fault | None:
    if cpu_left < 0:
        return Fault(TOO_SLOW, RUNAWAYS[TOO_SLOW])
    if clock > limits.CLOCK_SECONDS + GRACE:
        return Fault(OUT_OF_TIME, RUNAWAYS[OUT_OF_TIME])
    if process.memory_info().rss > limits.MEMORY * 1.25:
        return Fault(TOO_BIG, RUNAWAYS[TOO_BIG])
    if process.num_threads() > limits.THREADS:
        return Fault(ENDED, f"Your code starts more than {limits.THREADS} threads.")
    if written > limits.WRITTEN:
        return Fault(TOO_WORDY, "Your code prints or writes without end.")
    return None
