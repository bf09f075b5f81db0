"""Running answers in this process, where a debugger can reach them."""

import linecache
import sys
import traceback
import warnings
from collections.abc import Callable
from functools import partial
from types import FrameType
from typing import Any

import numpy as np

from nnkata import plain
from nnkata.answers import signature
from nnkata.answers.loader import Loader
from nnkata.answers.outcome import BROKEN, CRASH, RUNAWAY, TODO, Fault, Outcome, Stop
from nnkata.answers.surroundings import Console, isolated, mend_numpy
from nnkata.answers.watchdog import WATCHDOG, Overrun, is_debugger
from nnkata.calls import Call, Calls, Signature

_FRAMES_SHOWN = 4


class LocalAnswers:
    def __init__(self, loader: Loader) -> None:
        self.loader = loader
        self.errors: dict[Fault, BaseException] = {}  # for a debugger to look into afterwards
        self._functions: dict[str, Callable[..., Any]] = {}
        self._signatures: dict[str, Signature] = {}
        self._exercise = ""

    def load(self, exercise: str, signatures: dict[str, Signature]) -> Outcome:
        def find_functions() -> list[tuple[str, int]]:
            namespace = self.loader.load(exercise)
            self._functions = {
                name: signature.find(namespace, name, wanted) for name, wanted in signatures.items()
            }
            return [signature.place(function) for function in self._functions.values()]

        self._exercise, self._signatures = exercise, signatures
        with isolated() as console:
            places, fault, printed = self._attempt(find_functions, console)
        return Outcome(places, _tampering() or fault, printed, self._imported())

    def run(self, calls: Calls) -> list[Outcome]:
        with isolated() as console:
            return self._run(calls.items, console)

    def observe(self, call: Call) -> Outcome:
        used: dict[str, None] = {}

        def note(frame: FrameType, event: str, argument: object) -> None:
            if event == "call" and (module := self.loader.module_of(frame.f_code)):
                used[f"{module}.{frame.f_code.co_name}"] = None

        profiler = sys.getprofile()
        with isolated() as console, warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            np.seterr(all="warn", under="ignore")
            sys.setprofile(note)
            try:
                [outcome] = self._run([call], console)
            finally:
                sys.setprofile(profiler if callable(profiler) else None)  # cProfile's is not
        warned = [str(each.message) for each in caught]
        return outcome._replace(used=[*self._imported(), *used], warnings=warned)

    def _imported(self) -> list[str]:
        return [f"{name}." for name in self.loader.imported]

    def _run(self, calls: list[Call], console: Console) -> list[Outcome]:
        outcomes = []
        for name, arguments in calls:
            given = {key: plain.copy(value) for key, value in arguments.items()}
            by_name = dict(given)
            in_order = [by_name.pop(key) for key in self._signatures[name].required]
            function = partial(self._functions[name], *in_order, **by_name)
            value, fault, printed = self._attempt(function, console)
            # No array is copied, so one that a later call overwrites will be seen to be wrong.
            outcomes.append(_outcome(value, fault or _changed_input(arguments, given), printed))
            if fault and fault.kind == RUNAWAY:
                break
        if tampering := _tampering():
            return [Outcome(None, each.fault or tampering, each.printed) for each in outcomes]
        return outcomes

    def _attempt(self, act: Callable[[], Any], console: Console) -> tuple[Any, Fault | None, str]:
        try:
            WATCHDOG.call = act
            value = act()
            WATCHDOG.call = None
        except BaseException as error:
            WATCHDOG.call = None
            frames = list(traceback.walk_tb(error.__traceback__))
            if isinstance(error, KeyboardInterrupt) or any(is_debugger(f) for f, _ in frames):
                raise  # the user wants to stop
            own = [(frame, line) for frame, line in frames if self.loader.module_of(frame.f_code)]
            fault = _located(_fault(error), own)
            lines = [
                each for each in own if self.loader.module_of(each[0].f_code) == self._exercise
            ]
            if fault.kind == CRASH and lines and not isinstance(error, SyntaxError):
                # If it broke inside a sound earlier exercise, the line to mend is the call.
                fault = fault._replace(path=lines[-1][0].f_code.co_filename, line=lines[-1][1])
            if fault.kind == CRASH:
                self.errors.setdefault(fault, error)
            return None, fault, console.take()
        return value, None, console.take()


def _outcome(value: Any, fault: Fault | None, printed: str) -> Outcome:
    if fault is None:
        try:
            return Outcome(plain.of(value), None, printed)
        except plain.NotPlain as what:
            fault = Fault(BROKEN, f"Your function returns {what}, not the numbers asked for.")
        except Exception:  # the learner's own class, passing itself off as a number
            fault = Fault(BROKEN, "Your function returns an object that cannot be read as numbers.")
    return Outcome(None, fault, printed)


def _changed_input(arguments: dict[str, Any], given: dict[str, Any]) -> Fault | None:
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


def _tampering() -> Fault | None:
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
        return Fault(RUNAWAY, "Your code ran past the time limit. Is there an endless loop?")
    if isinstance(error, MemoryError):
        return Fault(RUNAWAY, "Your code ran out of memory. The inputs are small, and need little.")
    if isinstance(error, SystemExit):
        return Fault(BROKEN, "Your code ends the program, with sys.exit() or exit(). Remove that.")
    text = "".join(traceback.format_exception_only(error)).strip()
    if isinstance(error, SyntaxError) and error.filename:
        *place, summary = text.splitlines()
        trace = "\n".join([f"{error.filename}:{error.lineno}", *place[1:]])
        return Fault(CRASH, summary, trace, error.filename, error.lineno or 0)
    return Fault(CRASH, text[:500])


def _located(fault: Fault, frames: list[tuple[FrameType, int]]) -> Fault:
    """Add where in the learner's own code a fault arose."""
    if fault.path or not frames:
        return fault
    places = [(frame.f_code, line or frame.f_code.co_firstlineno) for frame, line in frames]
    shown = list(dict.fromkeys(places))[-_FRAMES_SHOWN:]
    trace = "\n".join(
        f"{code.co_filename}:{line} in {code.co_name}\n"
        f"    {linecache.getline(code.co_filename, line).strip()[:200]}"
        for code, line in shown
    )
    code, line = places[-1]
    return fault._replace(trace=trace, path=code.co_filename, line=line)
