"""What came of loading or calling an answer."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from nnkata import plain
from nnkata.calls import Call, Calls, Signature

TODO = "todo"  # it raised NotImplementedError, as a stub does
CRASH = "crash"  # it raised something else
BROKEN = "broken"  # it broke a rule of every exercise
RUNAWAY = "runaway"  # it had to be stopped, or it ended its process; it is not called again

TOO_SLOW = "Your code ran past the time limit. Is there an endless loop?"
TOO_BIG = "Your code ran out of memory. The inputs are small, and need little."


class Fault(NamedTuple):
    kind: str
    text: str  # a sentence for the learner; of a crash, the error
    trace: str = ""  # the learner's own frames
    path: str = ""
    line: int = 0


class Outcome(NamedTuple):
    value: plain.Plain = None
    fault: Fault | None = None
    printed: str = ""
    used: Sequence[str] = ()  # "module.function" for what it called, "module." for what it imported
    warnings: Sequence[str] = ()

    @property
    def ran_away(self) -> bool:
        return self.fault is not None and self.fault.kind == RUNAWAY


class Stop(BaseException):
    """Ends an answer's call with a fault. `except Exception` in the answer does not catch it."""

    def __init__(self, text: str, kind: str = BROKEN, path: str = "", line: int = 0) -> None:
        self.fault = Fault(kind, text, path=path, line=line)


class Answers(Protocol):
    """A learner's answers, wherever they run."""

    def load(self, exercise: str, signatures: dict[str, Signature]) -> Outcome:
        """Import an answer afresh, for later calls. The value is each function's path and line."""

    def run(self, calls: Calls) -> list[Outcome]:
        """Make the calls in order. The list ends early if one of them runs away."""

    def observe(self, call: Call) -> Outcome:
        """Make one call slowly, noting what it uses and what NumPy warns of."""
