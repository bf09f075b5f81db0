"""The rules of diagnosis, in order. The first that has something true to say gives the sentence."""

from itertools import permutations

import numpy as np

from nnkata import files
from nnkata.calls import Calls
from nnkata.diagnose import crashes, known, patterns, probes, shapes, values
from nnkata.diagnose.failing import Failing
from nnkata.judge import compare
from nnkata.judge.results import CheckResult, Results
from nnkata.judge.verdict import Diagnosis
from nnkata.run.outcome import CRASH, TODO, Outcome

_WRONG_TYPES = {
    "list": "Your numbers are right, but they come in a Python list where a NumPy array is asked "
    "for. Code that builds on them would crash. np.array turns one into the other.",
    "integers": "Your numbers are right, but they are integers or booleans where floats are asked "
    "for.",
}


def diagnose(results: Results, result: CheckResult, alone: Outcome) -> Diagnosis | None:
    """Each rule may take for granted that none before it spoke."""
    failing = Failing(results, result, alone)
    return next(filter(None, (rule(failing) for rule in _RULES)), None)


def _broken_rule(failing: Failing) -> Diagnosis | None:
    fault = failing.result.outcome.fault
    return Diagnosis(fault.id, fault.text) if fault and fault.id not in (CRASH, TODO) else None


def _loading(failing: Failing) -> Diagnosis | None:
    fault = failing.result.outcome.fault
    if not (fault and fault.in_loading):
        return None
    cause = crashes.of_crash(fault, "")
    if fault.error in ("SyntaxError", "IndentationError", "TabError"):
        return Diagnosis("syntax-error", cause)
    opening = "Your file fails as it is imported, before any check can call it."
    return Diagnosis("fails-to-load", f"{opening} {cause}", is_cause=False)


def _state(failing: Failing) -> Diagnosis | None:
    [again] = failing.results.runner.run(Calls([failing.result.case.call]))
    if probes.repeats(failing.result.outcome, failing.alone) and probes.repeats(
        failing.alone, again
    ):
        return None
    return Diagnosis(
        "keeps-state",
        "The same call does not always give the same result. Your code depends on more than its "
        "arguments: on a variable or an array kept between calls, or on random or unset values.",
    )


def _right_numbers(failing: Failing) -> Diagnosis | None:
    result = failing.result
    if result.outcome.fault or not any(compare.same(failing.value, f) for f in result.case.forms):
        return None
    if compare.same(failing.value, failing.expected):
        kind = failing.results.wrong_type(result.outcome, result.case, result.form, result.check)
        return Diagnosis(f"returns-{kind}", _WRONG_TYPES[kind])
    text = "Your result follows one right form here and another elsewhere. Keep to one."
    return Diagnosis("mixed-forms", text)


def _known_mistake(failing: Failing) -> Diagnosis | None:
    recording, result = failing.results.recording, failing.result
    mistake = known.recognise(
        known.fingerprint(result, len(failing.names)),
        (each for each in recording.mistakes if each.check == result.check.name),
    )
    if mistake is None:
        return None
    unnamed = f"{recording.exercise.name}:{files.digest(mistake.say.encode())[:8]}"
    return Diagnosis(mistake.name or unnamed, mistake.say, is_known=True)


def _crash(failing: Failing) -> Diagnosis | None:
    result, fault = failing.result, failing.result.outcome.fault
    if fault is None:
        return None
    cases = [result.case, *result.check.cases]
    alike = [case for case in cases if case.call.function == result.case.call.function]
    text = failing.noted(crashes.of_crash(fault, shapes.of_arguments(alike)))
    return Diagnosis(f"raises-{fault.error}", text, is_cause=False)


def _no_result(failing: Failing) -> Diagnosis | None:
    text = "Your function returns None. Is its `return` missing?"
    return Diagnosis("returns-none", text) if failing.value is None else None


def _result_count(failing: Failing) -> Diagnosis | None:
    value, expected, names = failing.value, failing.expected, failing.names
    if names:
        try:
            compare.items(value, expected)
        except compare.Misfit:
            count = len(value) if isinstance(value, (list, tuple)) else 1
            return Diagnosis(
                "result-count",
                f"Your function returns {count} result{'s' * (count != 1)}, "
                f"but it should return {len(names)}: {', '.join(names)}.",
            )
    elif isinstance(value, tuple) and (
        isinstance(expected, np.ndarray) or any(compare.same(part, expected) for part in value)
    ):
        text = f"Your function returns a tuple of {len(value)} results, but should return one."
        wrapped = "Your result is wrapped in a tuple. Is there a comma after it?"
        return Diagnosis("result-count", wrapped if len(value) == 1 else text)
    return None


def _result_order(failing: Failing) -> Diagnosis | None:
    names = failing.names
    for order in permutations(range(len(names))) if 1 < len(names) <= 5 else ():
        if all(
            compare.same(parts[own][0], parts[right][1])
            for _, parts in failing.by_case
            for own, right in enumerate(order)
        ):
            yours = ", ".join(names[index] for index in order)
            text = f"Your results come in the order {yours}, not {', '.join(names)}."
            return Diagnosis("result-order", text)
    return None


def _structure(failing: Failing) -> Diagnosis | None:
    try:
        compare.pairs(*failing.parts[failing.index])
    except compare.Misfit as misfit:
        text = failing.noted(f"Your {failing.subject}{misfit.position} is {misfit.how}.")
        return Diagnosis("wrong-structure", text, is_cause=False)
    return None


def _shape(failing: Failing) -> Diagnosis | None:
    if failing.pair.got.shape == failing.pair.expected.shape:
        return None
    is_whole = isinstance(failing.parts[failing.index][1], np.ndarray)
    subject = failing.subject if is_whole else f"{failing.subject} holds a part that"
    text = shapes.explain(subject, failing.samples(right_shape=False))
    return Diagnosis("wrong-shape", text, is_cause=False)


def _not_finite(failing: Failing) -> Diagnosis | None:
    if np.isfinite(failing.pair.got).all():
        return None
    is_nan = bool(np.isnan(failing.pair.got).any())
    text = crashes.of_not_finite(failing.subject, is_nan, failing.alone.warnings)
    return Diagnosis("not-finite", failing.noted(text), is_cause=False)


def _relation(failing: Failing) -> Diagnosis | None:
    return values.explain(failing.subject, failing.samples(right_shape=True))


def _ignored_argument(failing: Failing) -> Diagnosis | None:
    results, result, names = failing.results, failing.result, failing.names
    for argument, moves in results.recording.about.dependencies.get(result.check.name, {}).items():
        moved = probes.moved_by(argument, result, results)
        for index in failing.wrong:
            if moved is not None and index in moves and index not in moved:
                return Diagnosis(
                    f"ignores-{argument}",
                    f"Your {names[index] if names else 'result'} stays the same when the argument "
                    f"{argument} changes, but it should not. Is {argument} left out, or is "
                    "something else in its place?",
                )
    return None


def _square(failing: Failing) -> Diagnosis | None:
    text = shapes.when_square(failing.result)
    return Diagnosis("guesses-axes", text) if text else None


def _pattern(failing: Failing) -> Diagnosis | None:
    text = patterns.explain(failing.subject, failing.samples(right_shape=True))
    return Diagnosis("pattern", failing.noted(text), is_cause=False) if text else None


def _one_wrong_result(failing: Failing) -> Diagnosis | None:
    right = [
        name
        for index, name in enumerate(failing.names)
        if all(compare.same(*parts[index]) for _, parts in failing.by_case)
    ]
    if not right:
        return None
    text = (
        f"On these inputs your {' and '.join(right)} {'is' if len(right) == 1 else 'are'} right, "
        f"and your {failing.subject} is not."
    )
    return Diagnosis(f"wrong-{failing.subject}", failing.noted(text), is_cause=False)


def _note(failing: Failing) -> Diagnosis | None:
    check = failing.result.check
    return Diagnosis(f"fails-{check.name}", check.note, is_cause=False) if check.note else None


_RULES = [
    *(_broken_rule, _loading, _state, _right_numbers, _known_mistake, _crash),
    *(_no_result, _result_count, _result_order, _structure, _shape, _not_finite),
    *(_relation, _ignored_argument, _square, _pattern, _one_wrong_result, _note),
]
