"""Noticing saves by looking. Many drives send no events, and Linux rations them."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from nnkata.run import local
from nnkata.run.sources import Source

_GLANCE_SECONDS = 0.02
_GLANCES_A_READING = 20  # for folders further down, and for clocks too coarse to show a save
_SETTLING_SECONDS = 0.005


@contextmanager
def watching(root: Path, saved: Callable[[list[Source]], None]) -> Iterator[None]:
    """`saved` is given the learner's code now, and again whenever it differs."""
    stop, seen = threading.Event(), local.of_course(root)
    saved(seen)

    def look() -> None:
        nonlocal seen
        times = None
        for glance in count():
            if stop.wait(_GLANCE_SECONDS):
                return
            if times == _times(root) and glance % _GLANCES_A_READING:
                continue
            while times != (times := _times(root)):  # an editor empties a file before it writes
                stop.wait(_SETTLING_SECONDS)
            with suppress(OSError):
                if (now := local.of_course(root)) != seen:
                    seen = now
                    saved(now)

    thread = threading.Thread(target=look, name="saves")
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def _times(root: Path) -> list[tuple[str, int, int]]:
    found = []
    for folder in (root, root / "exercises"):
        with suppress(OSError), os.scandir(folder) as entries:
            for entry in entries:
                if entry.name.endswith((".py", ".ipynb")):
                    found.append((entry.name, entry.stat().st_mtime_ns, entry.stat().st_size))
    return found
