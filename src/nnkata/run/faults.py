"""Turning what an answer raised, or did, into a fault."""

import traceback
from types import ModuleType
from typing import Any

from nnkata import plain
from nnkata.course.manifest import is_library
from nnkata.run.isolation import is_debugger
from nnkata.run.loader import Loader
from nnkata.run.outcome import CRASH, RUNAWAYS, TODO, TOO_BIG, Fault, Frame, Place, Stop

_FRAMES_SHOWN = 4


def means_quit(error: BaseException) -> bool:
    """Whether it is the user who raised this, with Ctrl-C or from a debugger."""
    frames = traceback.walk_tb(error.__traceback__)
    return isinstance(error, KeyboardInterrupt) or any(is_debugger(frame) for frame, _ in frames)


def of_error(error: BaseException, loader: Loader, exercise: str) -> Fault:
    """A fault, with the learner's own frames and no others."""
    fault = _fault(_as_clash(error, loader) or error)
    if isinstance(error, SyntaxError) and error.filename in loader.files:
        frame = _frame(loader, error.filename, error.lineno or 1, "", error.offset or 0)
        return fault._replace(place=frame.place, frames=(frame,))
    program, frames, own = loader.program, [], []
    for raw, line in traceback.walk_tb(error.__traceback__):
        code = raw.f_code
        source, _ = loader.files.get(code.co_filename, (None, None))
        if source in program.work.sources:
            frames.append(
                _frame(loader, code.co_filename, line or code.co_firstlineno, code.co_name)
            )
            if source and program.exercise_of(source, code.co_qualname.partition(".")[0]) in (
                exercise,
                None,
            ):
                own.append(frames[-1])
    if fault.place.path or not frames:
        return fault
    # If a sound earlier exercise crashes on what it is given, the line to mend is the call.
    place = (own if own and fault.id == CRASH else frames)[-1].place
    return fault._replace(place=place, frames=tuple(dict.fromkeys(frames))[-_FRAMES_SHOWN:])


def of_changed_input(arguments: dict[str, Any], given: dict[str, Any]) -> Fault | None:
    for name, value in arguments.items():
        if not plain.identical(value, given[name]):
            ways = "-=, *= and assigning to an element"
            if isinstance(value, list):
                ways = "pop, reverse, -= and assigning to an element"
            return Fault(
                "changed-input",
                f"Your function changes its input {name}, which the caller still needs. "
                f"Operations such as {ways} overwrite it, even through another name or a slice. "
                "Build a new value instead.",
            )
    return None


def of_result(what: str) -> Fault:
    return Fault("not-numbers", f"Your function returns {what}, not the numbers asked for.")


def of_replacing(name: str) -> Fault:
    return Fault("replaces-numpy", f"Your code replaces np.{name}. Leave NumPy as it is.")


def _as_clash(error: BaseException, loader: Loader) -> Stop | None:
    """A helper that is called random.py is never imported, since Python's own comes first."""
    module = error.name if isinstance(error, ImportError) else None
    if isinstance(error, AttributeError) and isinstance(error.obj, ModuleType):
        module = error.obj.__name__
    if module and is_library(module) and any(s.stem == module for s in loader.program.work.sources):
        text = f"Your file {module}.py has the name of a library, which is imported in its place."
        return Stop("name-clash", f"{text} Rename your file.")
    return None


def _frame(loader: Loader, filename: str, line: int, function: str, column: int = 0) -> Frame:
    source, cell = loader.files[filename]
    text = "".join(cell.text.split("\n")[line - 1 : line])
    code, column = text.strip()[:200], column - len(text) + len(text.lstrip())
    caret = f"\n{'^':>{column}}" if 0 < column <= len(code) + 1 else ""
    return Frame(Place(source.path, line, cell.number), function, code + caret)


def _fault(error: BaseException) -> Fault:
    if isinstance(error, Stop):
        return error.fault
    if isinstance(error, NotImplementedError):
        return Fault(TODO, "")
    if isinstance(error, MemoryError):
        return Fault(TOO_BIG, RUNAWAYS[TOO_BIG])
    if isinstance(error, SystemExit):
        return Fault("exit", "Your code ends the program, with sys.exit() or exit(). Remove that.")
    text = "".join(traceback.format_exception_only(error)).strip()
    if isinstance(error, SyntaxError):
        text = text.splitlines()[-1]
    return Fault(CRASH, text[:500], type(error).__name__)
