"""What came of loading or calling an answer."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

if TYPE_CHECKING:
    from nnkata.calls import Call, Signature
    from nnkata.course.recording import Driver
    from nnkata.run.collect import Work
    from nnkata.run.sources import Source

# The faults that other code tells apart. Any other is a rule of every exercise that was broken.
TODO = "todo"  # it raised NotImplementedError, as a stub does
CRASH = "crash"  # it raised something else
UNREADABLE = "unreadable"
CIRCULAR = "circular-import"
TOO_SLOW = "too-slow"
OUT_OF_TIME = "out-of-time"  # on the clock, where TOO_SLOW is on the CPU
TOO_BIG = "too-big"
TOO_WORDY = "prints-without-end"
ENDED = "ended-its-process"

# After one of these a function is not called again.
RUNAWAYS = {
    TOO_SLOW: "Your code ran past the time limit. Is there an endless loop?",
    OUT_OF_TIME: "Your code ran past the time limit on the clock. Does it wait for something?",
    TOO_BIG: "Your code ran out of memory. The inputs are small, and need little.",
    TOO_WORDY: "Your code prints without end. Is a print in an endless loop?",
    ENDED: "Your code interferes with the process that runs it, so its results cannot be read.",
}


class Place(NamedTuple):
    path: str = ""
    line: int = 0
    cell: int = 0  # of a notebook, in which the line counts from the cell's top


class Frame(NamedTuple):
    place: Place
    function: str
    code: str


class Fault(NamedTuple):
    id: str
    text: str  # a sentence for the learner; of a crash, the error
    error: str = ""  # the class of a crash
    place: Place = Place()
    frames: tuple[Frame, ...] = ()  # the learner's own
    in_loading: bool = False


class Part(NamedTuple):
    """An expression in the learner's code, and what it was worth when a call crashed."""

    code: str
    kind: str  # array, number, list, tuple, None, module, function or object
    shape: tuple[int, ...] = ()
    dtype: str = ""  # NumPy's letter for its kind
    number: float = 0.0
    names: tuple[str, ...] = ()  # a function's parameters


class Outcome(NamedTuple):
    value: Any = None  # plain data
    fault: Fault | None = None
    printed: str = ""
    used: Sequence[tuple[str, str]] = ()  # exercises, each with a function of it or with ""
    # The rest is noted only when a call is observed.
    warnings: Sequence[str] = ()
    steps: int = 0  # the lines that it ran
    lines: Sequence[tuple[int, int]] = ()  # which of the answer's own: each cell, and line
    scene: Sequence[Part] = ()

    @property
    def ran_away(self) -> bool:
        return self.fault is not None and self.fault.id in RUNAWAYS


class Stop(BaseException):
    """Ends an answer's call with a fault. `except Exception` in the answer does not catch it."""

    def __init__(self, id: str, text: str, place: Place = Place()) -> None:  # noqa: B008
        self.fault = Fault(id, text, place=place)

    def __str__(self) -> str:
        return self.fault.text


class Task(NamedTuple):
    """What to load."""

    exercise: str
    signatures: dict[str, Signature]  # of the functions that will be called
    stub: str
    drivers: dict[str, Driver]  # those of them that are the course's, and not the learner's
    lent: Mapping[str, Source]  # solutions that stand in for prerequisites
    to_screen: bool = False  # its code then never looks at the timer: the worker's is enough


class Patch(NamedTuple):
    """One of the answer's definitions, with several edits among which `__k__` chooses."""

    code: str
    count_of_edits: int
    most_steps: int = 0


class Runner(Protocol):
    """Where a learner's answers run: in this process, or in a worker."""

    def use(self, work: Work) -> None: ...

    def load(self, task: Task) -> Outcome:
        """Load an answer afresh. The value is each function's place; only a runaway is a fault."""

    def run(self, calls: list[Call]) -> list[Outcome]:
        """Make the calls in order. The list ends early if one of them runs away."""

    def observe(self, call: Call, most_steps: int | None = None) -> Outcome:
        """Make one call slowly, noting all that it does."""

    def try_out(self, patch: Patch, call: Call) -> list[Outcome]:
        """Make the call once with each edit, and then undo the patch."""
