"""The rules of diagnosis, in order. The first that has something true to say gives the sentence."""

from itertools import permutations

import numpy as np

from nnkata import files
from nnkata.diagnose import crashes, known, lines, shapes, syntax, values, where
from nnkata.diagnose.failing import Failing
from nnkata.judge import compare
from nnkata.judge.verdict import Diagnosis
from nnkata.plain import leaves
from nnkata.run.outcome import CRASH, TODO, Outcome

_WRONG_TYPES = {
    "list": "Your numbers are right, but they come in a Python list where a NumPy array is asked "
    "for. Code that builds on them would crash. np.array turns one into the other.",
    "integers": "Your numbers are right, but they are integers or booleans where floats are asked "
    "for.",
}


def diagnose(failing: Failing) -> Diagnosis | None:
    """Each rule may take for granted that none before it spoke."""
    return next(filter(None, (rule(failing) for rule in _RULES)), None)


def _broken_rule(failing: Failing) -> Diagnosis | None:
    fault = failing.result.outcome.fault
    return Diagnosis(fault.id, fault.text) if fault and fault.id not in (CRASH, TODO) else None


def _loading(failing: Failing) -> Diagnosis | None:
    fault = failing.result.outcome.fault
    if not (fault and fault.in_loading):
        return None
    if fault.error in syntax.ERRORS:
        cells = [c for s in failing.work.sources if s.path == fault.place.path for c in s.cells]
        texts = [each.text for each in cells if each.number == fault.place.cell]
        line = "".join(texts[:1]).split("\n")[fault.place.line - 1 : fault.place.line]
        return syntax.explain(fault, "".join(line))
    opening = "Your file fails as it is imported, before any check can call it."
    return Diagnosis(
        "fails-to-load", f"{opening} {crashes.explain(fault, ()).text}", is_cause=False
    )


def _state(failing: Failing) -> Diagnosis | None:
    [again] = failing.results.runner.run([failing.result.case.call])
    if _repeats(failing.result.outcome, failing.alone) and _repeats(failing.alone, again):
        return None
    if found := lines.random(failing.snippets):
        unused = lines.unused_arguments(failing.snippets, failing.result.case.call.function)
        advice = (
            f" Use the argument `{unused[0]}`, which your function never reads." if unused else ""
        )
        return found.diagnosis._replace(text=found.diagnosis.text + advice, place=found.place)
    return Diagnosis(
        "keeps-state",
        "The same call does not always give the same result. Your code depends on more than its "
        "arguments: on a variable or an array kept between calls, or on random or unset values.",
    )


def _repeats(one: Outcome, other: Outcome) -> bool:
    if one.fault or other.fault:
        errors = [each.fault and (each.fault.id, each.fault.error) for each in (one, other)]
        return errors[0] == errors[1]
    return compare.alike(one.value, other.value)


def _idle_line(failing: Failing) -> Diagnosis | None:
    fault = failing.result.outcome.fault
    met_none = "None" in fault.text if fault else any(x is None for x in leaves(failing.value))
    found = lines.idle(failing.snippets, met_none)
    return found and found.diagnosis._replace(place=found.place)


def _right_numbers(failing: Failing) -> Diagnosis | None:
    result = failing.result
    if result.outcome.fault or not any(compare.same(failing.value, f) for f in result.case.forms):
        return None
    if compare.same(failing.value, failing.expected):
        kind = failing.results.wrong_type(result.outcome, result.case, result.form, result.check)
        return Diagnosis(f"returns-{kind}", _WRONG_TYPES[kind])
    text = "Your result follows one right form here and another elsewhere. Keep to one."
    return Diagnosis("mixed-forms", text)


def _known_mistakes(failing: Failing) -> Diagnosis | None:
    exercise, found = (
        failing.results.task.exercise,
        known.recognise(failing.results, failing.result),
    )
    if not found:
        return None
    ids = [each.name or f"{exercise}:{files.digest(each.say.encode())[:8]}" for each in found]
    if len(found) == 1:
        return Diagnosis(ids[0], found[0].say, is_known=True)
    opening = "Your answer behaves as if it had two mistakes. Taken one at a time:"
    text = f"{opening}\n1. {found[0].say}\n2. {found[1].say}"
    return Diagnosis("+".join(ids), text, is_known=True)


def _crash(failing: Failing) -> Diagnosis | None:
    fault = failing.result.outcome.fault
    found = fault and crashes.explain(fault, failing.alone.scene)
    return found and found._replace(text=failing.noted(found.text))


def _not_imported(failing: Failing) -> Diagnosis | None:
    fault, scene = failing.result.outcome.fault, failing.alone.scene
    name = scene[0].code if fault and fault.error == "NameError" and scene else ""
    for exercise, functions in failing.work.functions.items():
        if exercise == failing.results.task.exercise:  # only an earlier one may be built on
            break
        if name in functions:
            return Diagnosis(
                "missing-import",
                f"`{name}` belongs to the exercise {exercise}. To use yours here, add "
                f"`from {exercise} import {name}` at the top.",
            )
    return None


def _slip_of_the_language(failing: Failing) -> Diagnosis | None:
    """A known mistake is recognised by no more than its exception, which these share by chance."""
    found = _crash(failing)
    return found if found and found.id in crashes.OF_THE_LANGUAGE else None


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
    found = values.not_finite(failing.subject, is_nan, failing.alone.warnings)
    return found._replace(text=failing.noted(found.text))


def _relation(failing: Failing) -> Diagnosis | None:
    return values.explain(failing.subject, failing.samples(right_shape=True))


def _unused_argument(failing: Failing) -> Diagnosis | None:
    call = failing.result.case.call
    unused = lines.unused_arguments(failing.snippets, call.function)
    needed = failing.results.recording.about.reads.get(call.function, [])
    for name in [each for each in unused if each in call.arguments and each in needed]:
        return Diagnosis(f"ignores-{name}", f"Your function never reads its argument `{name}`.")
    return None


def _where(failing: Failing) -> Diagnosis | None:
    text = (
        where.in_a_list(failing)
        or where.in_every_case(failing.subject, failing.samples(right_shape=True))
        or where.in_this_case(failing)
        or where.among_results(failing)
    )
    text = failing.noted(text) if text else failing.result.check.note
    return Diagnosis("wrong-values", text, is_cause=False) if text else None


_RULES = [
    *(_broken_rule, _loading, _state, _right_numbers, _idle_line, _not_imported),
    _slip_of_the_language,
    *(_known_mistakes, _crash, _no_result, _result_count, _result_order, _structure, _shape),
    *(_not_finite, _unused_argument, _relation, _where),
]
