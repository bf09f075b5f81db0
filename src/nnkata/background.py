"""A pool of helper processes that never outlive the command that started them."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

import psutil

# Not fork: Windows lacks it, and TensorFlow hangs after it.
CONTEXT = multiprocessing.get_context("spawn")


@contextmanager
def pool(size: int, start: Callable[..., None], *arguments: Any) -> Iterator[ProcessPoolExecutor]:
    """Each process first runs `start(*arguments)`. SIGTERM unwinds the command as Ctrl-C does."""
    before = signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    executor = ProcessPoolExecutor(size, CONTEXT, partial(_begin, start, *arguments))
    try:
        # Start them all now, inheriting a deaf ear for Ctrl-C, which is the command's to handle.
        on_interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)
        for _ in range(size):
            executor.submit(int)
        signal.signal(signal.SIGINT, on_interrupt)
        yield executor
    finally:
        for child in multiprocessing.active_children():
            kill_tree(child.pid)
        executor.shutdown()
        signal.signal(signal.SIGTERM, before)


def kill_tree(pid: int | None) -> None:
    with suppress(psutil.Error):
        root = psutil.Process(pid)
        for process in [root, *root.children(recursive=True)]:
            with suppress(psutil.Error):
                process.kill()


def _begin(start: Callable[..., None], *arguments: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Windows, that is not inherited
    threading.Thread(target=_follow_parent, daemon=True).start()
    start(*arguments)


def _follow_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    for child in psutil.Process().children():
        kill_tree(child.pid)
    os._exit(1)
