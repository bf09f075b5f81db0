"""Turning what an answer raised, or did, into a fault."""

import linecache
import traceback
from typing import Any

from nnkata import plain
from nnkata.answers.loader import Loader
from nnkata.answers.outcome import BROKEN, CRASH, RUNAWAY, TODO, TOO_BIG, TOO_SLOW, Fault, Stop
from nnkata.answers.surroundings import mend_numpy
from nnkata.answers.watchdog import Overrun, is_debugger

_FRAMES_SHOWN = 4


def means_quit(error: BaseException) -> bool:
    """Whether it is the user who raised this, with Ctrl-C or from a debugger."""
    frames = traceback.walk_tb(error.__traceback__)
    return isinstance(error, KeyboardInterrupt) or any(is_debugger(frame) for frame, _ in frames)


def of_error(error: BaseException, loader: Loader, exercise: str) -> Fault:
    """A fault, with the learner's own frames and no others."""
    fault = _fault(error)
    places = [
        (frame.f_code, line or frame.f_code.co_firstlineno)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if loader.module_of(frame.f_code)
    ]
    if fault.path or not places:
        return fault
    trace = "\n".join(
        f"{code.co_filename}:{line} in {code.co_name}\n"
        f"    {linecache.getline(code.co_filename, line).strip()[:200]}"
        for code, line in list(dict.fromkeys(places))[-_FRAMES_SHOWN:]
    )
    # If a sound earlier exercise crashes on what it is given, the line to mend is the call.
    own = [place for place in places if loader.module_of(place[0]) == exercise]
    code, line = (own if own and fault.kind == CRASH else places)[-1]
    return fault._replace(trace=trace, path=code.co_filename, line=line)


def of_changed_input(arguments: dict[str, Any], given: dict[str, Any]) -> Fault | None:
    for name, value in arguments.items():
        if not plain.identical(value, given[name]):
            ways = "-=, *= and assigning to an element or a slice"
            if isinstance(value, list):
                ways = "pop, reverse, -= and assigning to an element"
            return Fault(
                BROKEN,
                f"Your function changes its input {name}, which the caller still needs. "
                f"Operations such as {ways} work in place, even through another name or a view. "
                "Build a new value instead.",
            )
    return None


def of_tampering() -> Fault | None:
    replaced = mend_numpy()
    if not replaced:
        return None
    return Fault(BROKEN, f"Your code replaces np.{replaced[0]}. Leave NumPy as it is.")


def _fault(error: BaseException) -> Fault:
    if isinstance(error, Stop):
        return error.fault
    if isinstance(error, NotImplementedError):
        return Fault(TODO, "")
    if isinstance(error, Overrun):
        return Fault(RUNAWAY, TOO_SLOW)
    if isinstance(error, MemoryError):
        return Fault(RUNAWAY, TOO_BIG)
    if isinstance(error, SystemExit):
        return Fault(BROKEN, "Your code ends the program, with sys.exit() or exit(). Remove that.")
    text = "".join(traceback.format_exception_only(error)).strip()
    if isinstance(error, SyntaxError) and error.filename:
        *place, summary = text.splitlines()
        trace = "\n".join([f"{error.filename}:{error.lineno}", *place[1:]])
        return Fault(CRASH, summary, trace, error.filename, error.lineno or 0)
    return Fault(CRASH, text[:500])
