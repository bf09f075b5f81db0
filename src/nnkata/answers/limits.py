"""The limits that a worker is held to from outside, and what to say when it ends."""

import signal
import sys

import psutil

from nnkata.answers.outcome import TOO_BIG, TOO_SLOW

# The worker's own watchdog limits each call. These limits, on a whole check, are out of its reach.
CPU_SECONDS = 15
CLOCK_SECONDS = 90
MEMORY = 512 * 2**20
THREADS = 64
WRITTEN = 128 * 2**20


def broken(process: psutil.Process, cpu: float, clock: float) -> str:
    if cpu > CPU_SECONDS or clock > CLOCK_SECONDS:
        return TOO_SLOW
    if process.memory_info().rss > MEMORY * 1.25:
        return TOO_BIG
    if process.num_threads() > THREADS:
        return f"Your code starts more than {THREADS} threads."
    if sys.platform == "linux" and process.io_counters().write_chars > WRITTEN:
        return "Your code prints or writes without end."
    return ""


def cause_of_death(status: int) -> str:
    if status in (-signal.SIGSEGV, 0xC0000005):
        return "Your code crashed Python with a segmentation fault."
    if status < 0:
        return f"Your code crashed Python, which ended with signal {-status}."
    return f"Your code ended its process, as os._exit({status}) does. Return a result instead."
