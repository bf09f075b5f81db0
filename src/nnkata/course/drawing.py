"""Drawing cases from a check file's strategies, and putting them to TensorFlow."""

import inspect
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from hypothesis import HealthCheck, Phase, Verbosity, configuration, errors, find, settings
from hypothesis import strategies as st

from nnkata import plain
from nnkata.calls import Call
from nnkata.course import inputs, tensorflow
from nnkata.course.cases import ANY_ORDER, Case, RecordedCheck
from nnkata.course.check_file import CheckFile, error_in
from nnkata.course.checks import Check, Either
from nnkata.errors import KataError, refuse_unknown

# After ten examples, Hypothesis mostly varies those it has. Short rounds keep them independent.
_ROUND = 10
_SETTINGS = settings(
    max_examples=_ROUND,
    phases=[Phase.generate],
    database=None,
    deadline=None,
    derandomize=False,
    suppress_health_check=list(HealthCheck),
    verbosity=Verbosity.quiet,
    report_multiple_bugs=False,
)

Drawn = tuple[dict[str, plain.Plain], dict[str, int]]  # the arguments, and the sizes of their axes


class _Enough(BaseException):
    """Ends a round early. Hypothesis would take an Exception for a failure, and try it again."""


def draw(file: CheckFile, seed: int | str, count: int, hidden: bool = True) -> list[RecordedCheck]:
    return answered(file, arguments_of(file, seed, count, hidden))


def arguments_of(
    file: CheckFile, seed: int | str, count: int, hidden: bool = True
) -> dict[str, list[Drawn]]:
    """`count` different ones for each check (fewer if no more exist), smallest first."""
    found = {}
    for name, check in file.checks.items():
        if hidden or not check.is_hidden:
            with naming(file, name):
                drawn = sorted(_distinct(check, Random(f"{seed} {name}"), count), key=_difficulty)
                axes = {"extra_axes", *(axis for _, sizes in drawn for axis in sizes)}
                refuse_unknown(check.sizes, axes, "the axes in .sized()")
                found[name] = drawn
    return found


def answered(file: CheckFile, arguments: dict[str, list[Drawn]]) -> list[RecordedCheck]:
    """Only this half needs TensorFlow."""
    tensorflow.load()  # or its absence would be blamed on a check
    recorded = []
    for name, drawn in arguments.items():
        check = file.checks[name]
        with naming(file, name):
            cases = [_case(check, each) for each in drawn]
        note = check.note.text if check.note else ""
        recorded.append(RecordedCheck(name, cases, note, check.needs_floats, check.is_hidden))
    return recorded + _in_any_order([each for each in recorded if not each.is_hidden])


def shrink(
    file: CheckFile, name: str, seed: int, count: int, fails: Callable[[Case], bool]
) -> None:
    """Show `fails` cases like those that `draw` gave for this seed, then simpler ones that fail."""
    check, random = file.checks[name], Random(f"{seed} {name}")
    shrinking = settings(_SETTINGS, phases=[Phase.generate, Phase.shrink])
    with naming(file, name):
        for _ in range(count // _ROUND * 2):
            with suppress(errors.NoSuchExample, errors.Flaky):
                find(
                    _strategy(check),
                    lambda drawn: fails(_case(check, drawn)),
                    settings=shrinking,
                    random=random,
                )
                return


@contextmanager
def naming(file: CheckFile, name: str) -> Iterator[None]:
    """Run a check's strategies and reference, naming the check in whatever they raise."""
    with warnings.catch_warnings(action="ignore"), TemporaryDirectory(prefix="nnkata-") as home:
        configuration.set_hypothesis_home_dir(home)  # or it leaves files wherever the user is
        try:
            yield
        except KataError as error:
            raise error_in(file.path, error, f'in the check "{name}", ') from None
        except (Exception, SystemExit) as error:
            raise error_in(file.path, error, f'the check "{name}" raised ') from None
        finally:
            configuration.set_hypothesis_home_dir(None)


def ask(function: Callable[..., Any], arguments: dict[str, plain.Plain]) -> list[Any]:
    """Call a reference, and return each right form of its result as it gave it."""
    given = _defaults(function) | arguments
    result = function(**{name: tensorflow.to_tensors(value) for name, value in given.items()})
    return list(result.forms) if isinstance(result, Either) else [result]


def forms(function: Callable[..., Any], arguments: dict[str, plain.Plain]) -> list[plain.Plain]:
    results = ask(function, arguments)
    if any(result is None for result in results):
        raise KataError("the reference returns None. Is its `return` missing?")
    return [
        tensorflow.from_tensors(tuple(result.values()) if isinstance(result, dict) else result)
        for result in results
    ]


@cache
def _defaults(function: Callable[..., Any]) -> dict[str, Any]:
    parameters = inspect.signature(function).parameters.values()
    return {each.name: each.default for each in parameters if each.default is not each.empty}


def _case(check: Check, drawn: Drawn) -> Case:
    arguments, sizes = drawn
    return Case(Call(check.function, arguments), forms(check.reference, arguments), sizes)


@st.composite
def _strategy(draw: st.DrawFn, check: Check) -> Drawn:
    sizes = draw(inputs.SIZES)
    sizes.usual, sizes.special = check.usual_size, check.sizes
    arguments = {
        name: _recordable(name, draw(given) if isinstance(given, st.SearchStrategy) else given)
        for name, given in check.arguments.items()
    }
    return arguments, sizes.drawn


def _recordable(name: str, value: Any) -> plain.Plain:
    try:
        value = plain.of(value)
    except plain.NotPlain as what:
        raise KataError(
            f"{name} cannot be recorded: it holds {what}. "
            "Use arrays, numbers, strings, lists and tuples."
        ) from None
    for leaf in plain.leaves(value):
        if isinstance(leaf, (float, np.ndarray)) and np.isnan(leaf).any():
            raise KataError(f"the strategy for {name} yields NaN.")
    return value


def _distinct(check: Check, random: Random, count: int) -> list[Drawn]:
    seen: dict[bytes, Drawn] = {}

    def collect(drawn: Drawn) -> bool:
        seen.setdefault(plain.dumps(drawn[0]), drawn)
        if len(seen) == count:
            raise _Enough
        return False

    strategy, idle_rounds = _strategy(check), 0
    while len(seen) < count and idle_rounds < 5:
        before = len(seen)
        with suppress(errors.NoSuchExample, _Enough):
            find(strategy, collect, settings=_SETTINGS, random=random)
        idle_rounds += len(seen) == before
    return list(seen.values())


def _difficulty(drawn: Drawn) -> tuple[int, int, int]:
    """Small and round comes first, but an array of one repeated value shows little: it is last."""
    numbers = [leaf for leaf in plain.leaves(list(drawn[0].values())) if not isinstance(leaf, str)]
    arrays = [np.asarray(leaf) for leaf in numbers if leaf is not None]
    dull = sum(array.size > 1 and bool((array == array.flat[0]).all()) for array in arrays)
    dull += not any(array.any() for array in arrays if array.ndim)
    digits = sum(len(f"{float(number):g}") for array in arrays for number in array.flat)
    return dull, sum(array.size for array in arrays), digits


def _in_any_order(checks: list[RecordedCheck]) -> list[RecordedCheck]:
    """Where there are several functions, call each just after another on inputs of its shape.

    That exposes a backward pass that relies on what the latest forward pass left behind.
    """
    by_function: dict[str, list[Case]] = {}
    for check in checks:
        for case in check.cases:
            by_function.setdefault(case.call.function, []).append(case)
    if len(by_function) < 2:
        return []
    sequence = []
    for function, cases in by_function.items():
        others = [case for name, rest in by_function.items() if name != function for case in rest]
        alike = {_first_shape(case): case for case in reversed(others)}
        for case in cases[:: max(1, len(cases) // 8)][:8]:
            sequence += [alike.get(_first_shape(case), others[0]), case]
    return [RecordedCheck(ANY_ORDER, sequence)]


def _first_shape(case: Case) -> tuple[int, ...]:
    return getattr(next(iter(case.call.arguments.values()), None), "shape", ())
