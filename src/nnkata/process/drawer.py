"""Drawing fresh cases in another process, which holds TensorFlow so that this one never does.

Loading TensorFlow takes seconds, and changes Keras's settings and the visible GPUs for good.
"""

import atexit
import json
import os
import subprocess
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, Any

from nnkata.course import cases, fresh
from nnkata.course.cases import Case, RecordedCheck
from nnkata.course.fresh import Fresh
from nnkata.errors import KataError
from nnkata.process import children


class _Gone(Exception):
    pass


class Drawer:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()
        self._is_closed = False
        atexit.register(self.close)

    def draw(self, check_file: Path) -> Fresh:
        seed = fresh.new_seed()
        drawn = cases.decode(self._ask([str(check_file), seed]))
        return Fresh(drawn, partial(self._shrink, check_file, seed))

    def close(self) -> None:
        self._is_closed = True
        self._stop()

    def _shrink(self, file: Path, seed: int, name: str, fails: Callable[[Case], bool]) -> None:
        self._ask([str(file), seed, name], fails)

    def _ask(self, request: list[Any], fails: Callable[[Case], bool] = bool) -> bytes:
        """A process that has been killed is started again, once."""
        with self._lock:
            for _ in range(0 if self._is_closed else 2):
                try:
                    with suppress(_Gone, OSError, ValueError):
                        return self._exchange(request, fails)
                except KataError:
                    raise
                except BaseException:  # it is left in the middle of a conversation
                    self._stop()
                    raise
                self._stop()
                if self._is_closed:
                    break
        raise KataError("The process that holds TensorFlow keeps ending. Is memory short?")

    def _exchange(self, request: list[Any], fails: Callable[[Case], bool]) -> bytes:
        process = self._process = self._process or children.start(__name__)
        assert process.stdin and process.stdout
        _send(process.stdin, json.dumps(request).encode() + b"\n")
        while (line := process.stdout.readline()).endswith(b"\n"):
            kind, body = line[:1], line[1:]
            if kind == b"!":
                raise KataError(json.loads(body))
            if kind == b"=":
                return body
            _send(process.stdin, b"1\n" if fails(cases.decode(body)[0].cases[0]) else b"0\n")
        raise _Gone

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            children.kill_tree(process.pid)
            process.wait()


def main() -> None:
    theirs, ours = children.private_pipes()
    with os.fdopen(theirs, "rb") as requests, os.fdopen(ours, "wb") as replies:

        def fails(case: Case) -> bool:
            _send(replies, b"?" + cases.encode([RecordedCheck("", [case])]))
            return requests.readline() == b"1\n"

        for line in requests:
            file, seed, *check = json.loads(line)
            try:
                if check:
                    fresh.shrink(Path(file), seed, check[0], fails)
                drawn = [] if check else fresh.draw(Path(file), seed).checks
                _send(replies, b"=" + cases.encode(drawn))
            except KataError as error:
                _send(replies, b"!" + json.dumps(str(error)).encode() + b"\n")


def _send(pipe: IO[bytes], line: bytes) -> None:
    pipe.write(line)
    pipe.flush()
