"""A pool of helper processes that never outlive the command that started them."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from typing import Any, TypeVar

import psutil

from nnkata.process.children import collect_garbage_seldom, kill_tree

Item = TypeVar("Item")
Result = TypeVar("Result")

# Windows cannot fork, and TensorFlow hangs after it.
_CONTEXT = multiprocessing.get_context("spawn")
_AHEAD = 48  # tasks a process, so that memory stays flat and one slow task holds up no other


class Pool:
    def __init__(self, size: int, start: Callable[[], object]) -> None:
        self._size, self._start = size, start
        self._executor = self._new()

    def map(
        self, task: Callable[[Item], Result], items: Iterable[Item], lost: Callable[[Item], Result]
    ) -> Iterator[Result]:
        """Results in order, of work that starts at once. If a helper is killed, new ones go on.

        The first task in line is then tried alone, and `lost` stands in if that kills one too.
        """
        items = iter(items)
        pending: deque[tuple[Item, Future[Result]]] = deque()

        def top_up() -> bool:
            room = self._size * _AHEAD - len(pending)
            pending.extend((item, self._submit(task, item)) for item in islice(items, room))
            return bool(pending)

        def next_result() -> Result:
            item, future = pending.popleft()
            if not isinstance(future.exception(), BrokenExecutor):
                return future.result()
            self._restart()
            future = self._submit(task, item)
            if is_lost := isinstance(future.exception(), BrokenExecutor):
                self._restart()
            for index, (each, old) in enumerate(list(pending)):
                pending[index] = each, self._submit(task, each) if old.exception() else old
            return lost(item) if is_lost else future.result()

        top_up()
        return (next_result() for _ in iter(top_up, False))

    def close(self) -> None:
        for child in multiprocessing.active_children():
            kill_tree(child.pid)
        self._executor.shutdown()

    def _submit(self, task: Callable[[Item], Result], item: Item) -> Future[Result]:
        try:
            return self._executor.submit(task, item)
        except BrokenExecutor as error:
            failed: Future[Result] = Future()
            failed.set_exception(error)
            return failed

    def _restart(self) -> None:
        self.close()
        self._executor = self._new()

    def _new(self) -> ProcessPoolExecutor:
        """Start them all now, inheriting a deaf ear for Ctrl-C, which is the command's to hear."""
        executor = ProcessPoolExecutor(self._size, _CONTEXT, partial(_begin, self._start))
        on_interrupt = signal.signal(signal.SIGINT, signal.SIG_IGN)
        with suppress(BrokenExecutor):
            for _ in range(self._size):
                executor.submit(int)
        signal.signal(signal.SIGINT, on_interrupt)
        return executor


@contextmanager
def pool(size: int, start: Callable[..., object], *arguments: Any) -> Iterator[Pool]:
    """Each process first runs `start(*arguments)`."""
    helpers = Pool(size, partial(start, *arguments))
    try:
        yield helpers
    finally:
        helpers.close()


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _begin(start: Callable[[], object]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Windows, that is not inherited
    threading.Thread(target=_follow_parent, daemon=True).start()
    collect_garbage_seldom()
    start()


def _follow_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    for child in psutil.Process().children():
        kill_tree(child.pid)
    os._exit(1)
