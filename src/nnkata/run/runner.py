"""Running answers in this process, where a debugger can reach them."""

from __future__ import annotations

import inspect
import sys
import warnings
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from types import CodeType, SimpleNamespace
from typing import Any

import numpy as np

from nnkata import plain
from nnkata.calls import Call
from nnkata.course import stub
from nnkata.course.recording import Driver
from nnkata.run import collect, faults, scene, signature, sources
from nnkata.run.batch import Batch
from nnkata.run.collect import Work
from nnkata.run.isolation import Console, Isolation
from nnkata.run.limits import UNTIMED, Timer
from nnkata.run.loader import Loader, refuse_shortcut
from nnkata.run.outcome import CRASH, RUNAWAYS, Fault, Outcome, Part, Patch, Place, Stop, Task
from nnkata.run.program import Program
from nnkata.run.sources import Source
from nnkata.run.tracing import Tracer, memory_capped

_FAILED = Fault(CRASH, "")
_MOST_NUMBERS_OF_AN_EDIT = 20_000


class LocalRunner:
    def __init__(
        self, can_debug: bool = True, after_call: Callable[[], None] = lambda: None
    ) -> None:
        self.errors: dict[Place, BaseException] = {}  # for a debugger to look into afterwards
        self.namespace: dict[str, Any] = {}  # of the answer that was loaded last
        self.live: Mapping[str, Any] = {}  # a kernel's values, for names that no known cell binds
        self._can_debug, self._after_call = can_debug, after_call
        self._timer = Timer()
        self._crash: BaseException | None = None  # the latest

    def use(self, work: Work) -> None:
        self._work = work

    def load(self, task: Task) -> Outcome:
        self._task, self._isolation = task, Isolation()
        self._program = Program(self._work, task.lent)
        timing = UNTIMED if task.to_screen else self._timer.builtins
        self._loader = Loader(self._program, timing, self._isolation.watch)
        self._functions: dict[str, Callable[..., Any] | Fault] = {}
        self._is_timed = True
        source = self._work.answers.get(task.exercise) or sources.of_text(task.exercise, "")
        with self._isolation.running() as console:
            places, fault, printed = self._attempt(partial(self._load, source), console)
        if fault:
            fault = fault._replace(in_loading=True)
            self._functions = dict.fromkeys(task.signatures, fault)
        places = places or [Place(source.path)] * len(task.signatures)
        runaway = fault if fault and fault.id in RUNAWAYS else None
        return Outcome([tuple(each) for each in places], runaway, printed, self._needed())

    def run(self, calls: list[Call]) -> list[Outcome]:
        with self._isolation.running() as console:
            outcomes = self._run(calls, console)
        if self._isolation.replaced:
            fault = faults.of_replacing(self._isolation.replaced[0])
            return [Outcome(None, each.fault or fault, each.printed) for each in outcomes]
        return outcomes

    def screen(self, batch: Batch) -> list[Any] | None:
        """The bare results, if all the calls together break no rule and no limit of one call."""
        functions: dict[str, Any] = self._functions  # to call a Fault raises, as it should

        def call_all() -> list[Any]:
            return [functions[name](*in_order, **named) for name, in_order, named in batch.calls]

        with self._isolation.running() as console:
            values = self._attempt(call_all, console)[0]
        return values if batch.is_unchanged() and not self._isolation.replaced else None

    def observe(self, call: Call, most_steps: int | None = None) -> Outcome:
        files, exercise = self._loader.files, self._task.exercise

        def owner(code: CodeType) -> tuple[Source, str]:
            return files[code.co_filename][0], code.co_qualname.partition(".")[0]

        def is_own(code: CodeType) -> bool:
            is_learners = code.co_filename in files
            return is_learners and self._program.exercise_of(*owner(code)) in (exercise, None)

        tracer, self._crash = Tracer(is_own, most_steps), None
        with self._isolation.running() as console, warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            np.seterr(all="warn", under="ignore")
            [outcome] = self._run([call], console, tracer.call)
            warned = [str(each.message) for each in caught]
            parts = self._scene(console)
        answer = self._work.answers[exercise]
        return outcome._replace(
            used=self._owned([owner(code) for code in tracer.called if code.co_filename in files]),
            warnings=warned,
            steps=tracer.steps,
            lines=sorted((files[f][1].number, n) for f, n in tracer.lines if files[f][0] == answer),
            scene=parts,
        )

    def _scene(self, console: Console) -> list[Part]:
        if self._crash is None:
            return []
        look = partial(scene.of, self._crash, self._loader, self._task.exercise)
        return self._attempt(look, console)[0] or []

    def try_out(self, patch: Patch, call: Call) -> list[Outcome]:
        before, functions, files = dict(self.namespace), dict(self._functions), self._loader.files
        tracer = Tracer(lambda code: code.co_filename in (*files, "<edit>"), patch.most_steps, True)
        outcomes = [Outcome(fault=_FAILED)] * patch.count_of_edits
        with self._isolation.running(), memory_capped(), suppress(Exception, Stop):
            self.namespace.update(__np__=np, __k__=0)
            code = compile(
                patch.code, "<edit>", "exec"
            )  # like this file's, its annotations never run
            tracer.call(partial(exec, code, self.namespace))
            self._bind([call.function])
            for number in range(patch.count_of_edits):
                self.namespace["__k__"] = number
                outcomes[number] = self._briefly(call, tracer)
        self.namespace.clear()
        self.namespace.update(before)
        self._functions = functions
        return outcomes

    def _briefly(self, call: Call, tracer: Tracer) -> Outcome:
        """With no care for what went wrong, if anything did."""
        try:
            given, act = self._prepared(call)
            value = plain.of(tracer.call(act), _MOST_NUMBERS_OF_AN_EDIT)
        except (Exception, SystemExit, Stop):
            return Outcome(fault=_FAILED, steps=tracer.steps)
        is_changed = faults.of_changed_input(call.arguments, given)
        return Outcome(None if is_changed else value, is_changed and _FAILED, steps=tracer.steps)

    def _load(self, source: Source) -> list[Place]:
        wanted = [each for name in self._task.signatures for each in self._uses(name)]
        self._program.want(source, wanted)
        if self._can_debug and self._may_be_debugged():
            self._is_timed = False
            self._timer.stop()
        self.namespace = vars(self._loader.module(source, **self._from_kernel(source)))
        self._bind(self._task.signatures)
        firsts = [self.namespace.get(self._uses(name)[0]) for name in self._task.signatures]
        return [self._place(each, source) for each in firsts]

    def _uses(self, name: str) -> list[str]:
        to_write = self._work.functions[self._task.exercise]
        driver = self._task.drivers.get(name)
        return driver.uses if driver else [name] if name in to_write else to_write

    def _bind(self, names: Iterable[str]) -> None:
        source = self._work.answers[self._task.exercise]
        for name in names:
            own = {each: self._own(each, source) for each in self._uses(name)}
            self._functions[name] = self._called(name, own)

    def _own(self, name: str, source: Source) -> Callable[..., Any] | Fault:
        task = self._task
        function = self.namespace.get(name)
        wanted = None if name in task.drivers else task.signatures.get(name)
        if not callable(function):
            others = collect.defined(source).difference(self._work.functions[task.exercise])
            has_others = bool(others) or name in collect.defined(source)
            error = self._loader.cause_of(None, name)
            if not error and name in self.namespace:
                error = signature.reused(name)
            error = error or signature.missing(name, wanted, task.exercise, has_others)
        elif wanted and (complaint := signature.complaint(function, name, wanted)):
            error = Stop("changed-arguments", complaint, self._place(function, None))
        else:
            return function  # type: ignore[no-any-return]
        return self._fault(error)._replace(in_loading=True)

    def _called(self, name: str, own: dict[str, Any]) -> Callable[..., Any] | Fault:
        """A driver, or given code, is the course's, whatever has become of the learner's copy."""
        if faults_there := [each for each in own.values() if isinstance(each, Fault)]:
            return faults_there[0]
        if driver := self._task.drivers.get(name):
            return self._lacking(driver, own) or partial(_drive, _compiled(driver.code, name), own)
        if name in own:
            return own[name]  # type: ignore[no-any-return]
        given = sources.of_text("<given>", self._task.stub)
        self._program.want(given, [name])
        namespace = vars(self._loader.module(given))
        namespace.update(own)
        return namespace.get(name) or self._fault(self._loader.failures[-1].error)

    def _lacking(self, driver: Driver, own: dict[str, Any]) -> Fault | None:
        for name, methods in stub.read(self._task.stub).methods.items():
            for method in methods if name in own else ():
                if f".{method}(" in driver.code and not hasattr(own[name], method):
                    text = f"{name} has no method called {method}. Was it renamed, or unindented?"
                    return Fault("missing-method", text, in_loading=True)
        return None

    def _from_kernel(self, source: Source) -> dict[str, Any]:
        module = self._program.modules[source]
        names = module.wanted.union(*(each.reads | each.reads_later for each in module.needed))
        unbound = names.difference(*(each.binds for each in module.needed))
        values = {name: self.live[name] for name in unbound if name in self.live}
        for value in values.values():
            home = value.__name__ if inspect.ismodule(value) else getattr(value, "__module__", "")
            refuse_shortcut(str(home))
        return values

    def _may_be_debugged(self) -> bool:
        names = {
            name
            for module in self._program.modules.values()
            for each in module.needed
            for name in each.reads | each.reads_later | each.attributes
        }
        tracer = type(getattr(sys.gettrace(), "__self__", None)).__name__
        return (
            bool(names & {"breakpoint", "set_trace"}) or "pydevd" in sys.modules or "db" in tracer
        )

    def _place(self, function: Any, source: Source | None) -> Place:
        if inspect.isclass(function):  # it has no line of its own, so its first method's stands in
            function = next(filter(inspect.isfunction, vars(function).values()), None)
        code = getattr(inspect.unwrap(function), "__code__", None) if callable(function) else None
        if code is None or code.co_filename not in self._loader.files:
            return Place(source.path if source else "")
        home, cell = self._loader.files[code.co_filename]
        return Place(home.path, code.co_firstlineno, cell.number)

    def _needed(self) -> list[tuple[str, str]]:
        defined = [
            (module.source, name)
            for module in self._program.modules.values()
            for each in module.needed
            if each.is_definition or each.error
            for name in each.binds
        ]
        return sorted({*self._program.imported, *self._owned(defined)})

    def _owned(self, functions: list[tuple[Source, str]]) -> list[tuple[str, str]]:
        owned = {(self._program.exercise_of(source, name), name) for source, name in functions}
        return sorted((exercise, name) for exercise, name in owned if exercise)

    def _run(
        self, calls: list[Call], console: Console, through: Callable[..., Any] | None = None
    ) -> list[Outcome]:
        outcomes = []
        for call in calls:
            if isinstance(function := self._functions[call.function], Fault):
                outcomes.append(Outcome(None, function))
                continue
            given, act = self._prepared(call)
            value, fault, printed = self._attempt(
                partial(through, act) if through else act, console
            )
            fault = fault or faults.of_changed_input(call.arguments, given)
            # No array is copied, so one that a later call overwrites will be seen to be wrong.
            outcomes.append(Outcome(None, fault, printed) if fault else _outcome(value, printed))
            self._after_call()
            if fault and fault.id in RUNAWAYS:
                break
        return outcomes

    def _prepared(self, call: Call) -> tuple[dict[str, Any], Callable[[], Any]]:
        """Copies of the arguments, and the call with those."""
        given = {key: plain.copy(value) for key, value in call.arguments.items()}
        by_name = dict(given)
        in_order = [by_name.pop(key) for key in self._task.signatures[call.function].required]
        function: Any = self._functions[call.function]
        return given, partial(function, *in_order, **by_name)

    def _attempt(self, act: Callable[[], Any], console: Console) -> tuple[Any, Fault | None, str]:
        if self._is_timed:
            self._timer.start()
        try:
            value = act()
            self._timer.tick()
        except BaseException as error:
            if faults.means_quit(error):
                raise
            return None, self._fault(error), console.take()
        finally:
            self._timer.stop()
        return value, None, console.take()

    def _fault(self, error: BaseException) -> Fault:
        unbound = error.name if isinstance(error, (NameError, AttributeError)) else None
        is_crash = isinstance(error, Exception) and not isinstance(error, NotImplementedError)
        earlier = self._loader.cause_of(error, unbound) if is_crash else None
        fault = faults.of_error(earlier or error, self._loader, self._task.exercise)
        if fault.id == CRASH:
            self.errors[fault.place] = self._crash = earlier or error
        return fault._replace(in_loading=True) if earlier else fault


@lru_cache(maxsize=32)
def _compiled(code: str, name: str) -> Callable[..., Any]:
    namespace: dict[str, Any] = {"np": np}
    exec(compile(code, "<driver>", "exec", dont_inherit=True), namespace)
    return namespace[name]  # type: ignore[no-any-return]


def _drive(driver: Callable[..., Any], own: dict[str, Any], /, *inputs: Any, **named: Any) -> Any:
    result = driver(SimpleNamespace(**own), *inputs, **named)
    return tuple(result.values()) if isinstance(result, dict) else result


def _outcome(value: Any, printed: str) -> Outcome:
    try:
        return Outcome(plain.of(value), None, printed)
    except plain.NotPlain as what:
        return Outcome(None, faults.of_result(str(what)), printed)
    except Exception:  # the learner's own class, passing itself off as a number
        return Outcome(None, faults.of_result("an object that cannot be read"), printed)
