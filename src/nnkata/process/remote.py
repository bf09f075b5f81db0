"""Running answers in a worker, which may hang, crash or lie without harm to this process."""

import os
import time
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import IO, Protocol, TypeVar

import numpy as np
import psutil

from nnkata.calls import Call
from nnkata.errors import KataError
from nnkata.process import children, messages, supervisor
from nnkata.run import limits
from nnkata.run.collect import Work
from nnkata.run.outcome import ENDED, RUNAWAYS, Fault, Outcome, Patch, Task

_GARBLED = Fault(ENDED, RUNAWAYS[ENDED])
_KILLED = -9
Read = TypeVar("Read")
_SECONDS_TO_SCREEN = 2  # of CPU; a slower answer is judged call by call


class Cancelled(BaseException):
    pass


class WorkerLost(KataError):
    """The system, not the answer, kept a worker from doing its work."""


class Worker(Protocol):
    requests: IO[bytes]
    replies: IO[bytes]
    batches: Collection[str]  # the names of those that it starts with

    def end(self) -> int:
        """Kill it and all that it started, and return its exit status."""


class Spawned:
    def __init__(self, environment: Mapping[str, str] = os.environ, folder: Path | None = None):
        self._process = children.start("nnkata.process.worker", environment, folder)
        assert self._process.stdin and self._process.stdout
        self.requests, self.replies = self._process.stdin, self._process.stdout
        self.batches: Collection[str] = ()

    def end(self) -> int:
        children.kill_tree(self._process.pid)
        return self._process.wait()


class RemoteRunner:
    def __init__(
        self, launch: Callable[[], Worker] = Spawned, cancelled: Callable[[], bool] = lambda: False
    ) -> None:
        self.is_fresh = True  # whether no answer has yet been loaded in this worker
        self._launch = launch
        self._cancelled = cancelled
        self._supervisor = supervisor.Supervisor(cancelled)
        self._worker: Worker | None = None
        self._pid = 0
        self._work: Work | None = None
        self._sent: Work | None = None

    def use(self, work: Work) -> None:
        self._work = work

    def start(self) -> Worker:
        if self._worker is None:
            self._worker = self._launch()
        return self._worker

    def stop(self) -> int:
        """End the worker, and return its exit status. The next request starts a new one."""
        self._supervisor.watch(None)
        worker, self._worker = self._worker, None
        self.is_fresh, self._sent, self._pid = True, None, 0
        if worker is None:
            return 0
        status = worker.end()
        for pipe in (worker.requests, worker.replies):
            with suppress(OSError):
                pipe.close()
        return status

    def load(self, task: Task) -> Outcome:
        [outcome] = self._ask(messages.request("load", task), 1)
        if outcome.ran_away or messages.are_places(outcome.value, len(task.signatures)):
            return outcome if outcome.ran_away else outcome._replace(fault=None)
        return self._lost(_GARBLED)

    def run(self, calls: list[Call]) -> list[Outcome]:
        return self._call(messages.request("run", calls), len(calls))

    def observe(self, call: Call, most_steps: int | None = None) -> Outcome:
        return self._call(messages.request("observe", (call, most_steps)), 1)[0]

    def try_out(self, patch: Patch, call: Call) -> list[Outcome]:
        return self._call(messages.request("try_out", (patch, call)), patch.count_of_edits)

    def screen(self, name: str, batch: bytes) -> tuple[bytes, np.ndarray] | None:
        """The layout and the floats of a batch's results. After None, the worker is of no use."""
        request = messages.request("screen", name if name in self.start().batches else batch)
        with suppress(ValueError):
            reply = self._exchange(request, messages.read_screened, 0, _SECONDS_TO_SCREEN)
            return None if self._supervisor.fault else reply
        return None

    def _call(self, request: bytes, count: int) -> list[Outcome]:
        has_gone = self.is_fresh  # the answer has just ended its worker
        return [Outcome(fault=_GARBLED)] if has_gone else self._ask(request, count)

    def _ask(self, request: bytes, count: int) -> list[Outcome]:
        patience = limits.CPU_SECONDS + supervisor.GRACE
        try:
            line = self._exchange(request, lambda line, _: line, count, patience)
        except ValueError:
            return [self._lost(_GARBLED)]
        fault = self._supervisor.fault
        if self._cancelled():
            if line is None or fault:
                self.stop()
            raise Cancelled
        if fault or line is None:
            return [self._lost(fault)]
        try:
            reply = messages.read_reply(line)
            if len(reply) != count and not (len(reply) < count and reply[-1].ran_away):
                raise ValueError("the wrong number of outcomes")
        except Exception:  # an answer can write anything to the pipe
            return [self._lost(_GARBLED)]
        if reply[-1].ran_away:
            self.stop()
        return reply

    def _exchange(
        self,
        request: bytes,
        read: Callable[[bytes, IO[bytes]], Read],
        beats: int,
        cpu_seconds: float,
    ) -> Read | None:
        """Each beat earns the worker a new count of the limits. None if it ends before replying."""
        worker = self.start()
        self._pid = self._pid or int(worker.replies.readline() or 0)  # before any learner's code
        if not self._pid:
            raise WorkerLost(f"A worker could not start: it ended with status {self.stop()}.")
        self.is_fresh, self._supervisor.fault = False, None
        try:
            self._supervisor.watch(self._pid, cpu_seconds)
            if self._sent is not self._work:
                worker.requests.write(messages.request("use", self._work))
                self._sent = self._work
            worker.requests.write(request)
            worker.requests.flush()
            for _ in range(beats + 1):
                if (line := worker.replies.readline(messages.LONGEST)) != messages.BEAT:
                    break
                self._supervisor.watch(self._pid, cpu_seconds)
            if len(line) == messages.LONGEST:
                raise ValueError("too long")
            return read(line, worker.replies) if line.endswith(b"\n") else None
        except OSError:
            return None
        finally:
            self._supervisor.watch(None)

    def _lost(self, fault: Fault | None) -> Outcome:
        has_died = fault is None and _dies(self._pid)
        status = self.stop()
        if has_died and status == _KILLED:
            raise WorkerLost("Something else killed the worker. Is this machine short of memory?")
        return Outcome(fault=fault or (supervisor.cause_of_death(status) if has_died else _GARBLED))


def _dies(pid: int) -> bool:
    """Let a worker finish dying, to learn what it died of."""
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        for _ in range(500):
            if process.status() == psutil.STATUS_ZOMBIE:
                break
            time.sleep(0.002)
        else:
            return False
    return True
