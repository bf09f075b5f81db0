"""Running answers in a worker, which may hang, crash or lie without harm to this process."""

import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import IO, Protocol

import psutil

from nnkata import plain
from nnkata.answers import limits, replies
from nnkata.answers.outcome import RUNAWAY, Fault, Outcome
from nnkata.answers.sources import Sources
from nnkata.background import kill_tree
from nnkata.calls import Call, Calls, Signature

_TICK = 0.02

SETTINGS = {
    "MPLBACKEND": "agg",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
}


class Cancelled(BaseException):
    pass


class Process(Protocol):
    pid: int
    stdin: IO[bytes] | None
    stdout: IO[bytes] | None

    def wait(self) -> int: ...


def python(module: str) -> list[str]:
    """The command that runs `main()` of an engine module, importing nothing from the course."""
    path = json.dumps([entry for entry in sys.path if entry and Path(entry) != Path.cwd()])
    code = f"import sys; sys.path[:] = {path}; from {module} import main; main()"
    return [sys.executable, "-I", "-c", code]


def spawn(environment: Mapping[str, str] = os.environ, folder: Path | None = None) -> Process:
    return subprocess.Popen(
        python("nnkata.answers.worker"),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**environment, **SETTINGS},
        cwd=folder,
    )


class RemoteAnswers:
    def __init__(
        self, launch: Callable[[], Process] = spawn, cancelled: Callable[[], bool] = lambda: False
    ) -> None:
        self.is_fresh = True  # whether no answer has yet been loaded in this worker
        self._launch = launch
        self._cancelled = cancelled
        self._process: Process | None = None
        self._sources = self._sent = b""
        self._request: object = None  # a new object for each request, while it is unanswered
        self._broken_limit = ""
        self._lock = threading.Lock()
        threading.Thread(target=self._supervise, name="supervisor", daemon=True).start()

    def use(self, sources: Sources) -> None:
        files = [[name, path, data.decode("latin-1")] for name, (path, data) in sources.items()]
        self._sources = plain.dumps(["sources", files])

    def start(self) -> Process:
        if self._process is None:
            self._process = self._launch()
        return self._process

    def stop(self) -> int:
        """End the worker, and return its exit status. The next request starts a new one."""
        with self._lock:
            process, self._process, self._request = self._process, None, None
        self.is_fresh, self._sent = True, b""
        if process is None:
            return 0
        kill_tree(process.pid)
        for pipe in filter(None, (process.stdin, process.stdout)):
            with suppress(OSError):
                pipe.close()
        return process.wait()

    def load(self, exercise: str, signatures: dict[str, Signature]) -> Outcome:
        request = ["load", exercise, [[name, list(fields)] for name, fields in signatures.items()]]
        [outcome] = self._ask(plain.dumps(request), 1)
        if outcome.fault is None and not replies.are_places(outcome.value, len(signatures)):
            return self._lost(replies.GARBLED)
        return outcome

    def run(self, calls: Calls) -> list[Outcome]:
        return self._ask(calls.encoded, len(calls.items))

    def observe(self, call: Call) -> Outcome:
        return self._ask(plain.dumps(["observe", *call]), 1)[0]

    def _ask(self, request: bytes, count: int) -> list[Outcome]:
        process = self.start()
        assert process.stdin and process.stdout
        self.is_fresh, self._broken_limit, self._request = False, "", object()
        reply = b""
        with suppress(OSError):
            if self._sent is not self._sources:
                process.stdin.write(self._sources)
                self._sent = self._sources
            process.stdin.write(request)
            process.stdin.flush()
            reply = process.stdout.readline(replies.LONGEST)
        with self._lock:
            self._request = None
        if self._cancelled():
            if not reply or self._broken_limit:
                self.stop()
            raise Cancelled
        if self._broken_limit or not reply:
            return [self._lost(self._broken_limit)]
        if len(reply) == replies.LONGEST:
            return [self._lost("Your function returns a huge result.")]
        try:
            outcomes = replies.decode(reply, count)
        except Exception:  # an answer can write anything to the pipe
            return [self._lost(replies.GARBLED)]
        if outcomes[-1].ran_away:
            self.stop()
        return outcomes

    def _lost(self, cause: str) -> Outcome:
        if not cause and self._process:  # let it finish dying, to learn what it died of
            with suppress(psutil.Error):
                dying = psutil.Process(self._process.pid)
                for _ in range(50):
                    if dying.status() == psutil.STATUS_ZOMBIE:
                        break
                    time.sleep(0.002)
        status = self.stop()
        return Outcome(fault=Fault(RUNAWAY, cause or limits.cause_of_death(status)))

    def _supervise(self) -> None:
        """End a worker that passes a limit, which also ends the wait for its reply."""
        watched, ticks, cpu_before = None, 0, 0.0
        while True:
            time.sleep(_TICK)
            with self._lock, suppress(psutil.Error):
                if self._request is None or self._process is None:
                    continue
                if self._request is not watched:  # most are answered before a second look
                    watched, ticks = self._request, 0
                    continue
                ticks += 1
                process = psutil.Process(self._process.pid)
                if ticks == 1:
                    cpu_before = sum(process.cpu_times()[:2])
                cpu = sum(process.cpu_times()[:2]) - cpu_before
                broken = (
                    "cancelled" if self._cancelled() else limits.broken(process, cpu, ticks * _TICK)
                )
                if broken:
                    self._broken_limit = broken
                    kill_tree(process.pid)
