"""The worker: a process that is sent sources and calls, and sends back outcomes.

It never sees an expected value, and judges nothing.
"""

import os
import pickle
import sys
from bdb import BdbQuit
from time import monotonic
from typing import IO, Any

from nnkata.process import children, messages, supervisor
from nnkata.run.batch import Batch
from nnkata.run.outcome import ENDED, Fault, Outcome
from nnkata.run.runner import LocalRunner

_NO_TERMINAL = "Your code starts a debugger or raises KeyboardInterrupt. Remove that line."


def main() -> None:
    serve({}, *children.private_pipes())


def serve(batches: dict[str, Batch], requests_descriptor: int, replies_descriptor: int) -> None:
    sys.breakpointhook = lambda *arguments, **options: None  # there is no terminal to stop in
    with open(requests_descriptor, "rb") as requests, open(replies_descriptor, "wb") as replies:
        worker = _Worker(replies, batches)
        # In a virtual environment on Windows, the process that was started is only a launcher.
        worker.send(b"%d\n" % os.getpid())
        while requests.peek(1):
            worker.answer(*pickle.load(requests))


class _Worker:
    def __init__(self, replies: IO[bytes], batches: dict[str, Batch]) -> None:
        self._replies, self._batches = replies, batches
        self._runner = LocalRunner(can_debug=False, after_call=self._beat)
        self._next_beat = 0.0

    def send(self, line: bytes) -> None:
        self._replies.write(line)
        self._replies.flush()

    def answer(self, kind: str, content: Any) -> None:
        self._next_beat = monotonic() + supervisor.BEAT_SECONDS
        try:
            match kind:
                case "use":
                    self._runner.use(content)
                    return
                case "screen":
                    batch = self._batches[content] if isinstance(content, str) else Batch(content)
                    self.send(messages.screened(self._runner.screen(batch)))
                    return
                case "load":
                    outcomes = [self._runner.load(content)]
                case "observe":
                    outcomes = [self._runner.observe(*content)]
                case "try_out":
                    outcomes = self._runner.try_out(*content)
                case _:
                    outcomes = self._runner.run(content)
        except (KeyboardInterrupt, BdbQuit):  # which elsewhere mean that the user wants to stop
            outcomes = [Outcome(fault=Fault(ENDED, _NO_TERMINAL))]
        self.send(messages.reply(outcomes))

    def _beat(self) -> None:
        if monotonic() > self._next_beat:
            self.send(messages.BEAT)
            self._next_beat = monotonic() + supervisor.BEAT_SECONDS
