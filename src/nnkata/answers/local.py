"""Running answers in this process, where a debugger can reach them."""

import sys
import warnings
from collections.abc import Callable
from functools import partial
from types import FrameType
from typing import Any

import numpy as np

from nnkata import plain
from nnkata.answers import faults, signature
from nnkata.answers.loader import Loader
from nnkata.answers.outcome import BROKEN, CRASH, RUNAWAY, Fault, Outcome
from nnkata.answers.surroundings import Console, isolated
from nnkata.answers.watchdog import WATCHDOG
from nnkata.calls import Call, Calls, Signature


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
        return Outcome(places, faults.of_tampering() or fault, printed, self._imported())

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
            outcomes.append(
                _outcome(value, fault or faults.of_changed_input(arguments, given), printed)
            )
            if fault and fault.kind == RUNAWAY:
                break
        if tampering := faults.of_tampering():
            return [Outcome(None, each.fault or tampering, each.printed) for each in outcomes]
        return outcomes

    def _attempt(self, act: Callable[[], Any], console: Console) -> tuple[Any, Fault | None, str]:
        try:
            WATCHDOG.call = act
            value = act()
            WATCHDOG.call = None
        except BaseException as error:
            WATCHDOG.call = None
            if faults.means_quit(error):
                raise
            fault = faults.of_error(error, self.loader, self._exercise)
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
