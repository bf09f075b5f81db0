"""Naming what an answer does wrong, in a sentence that is true of it, or saying nothing."""

from itertools import permutations

import numpy as np

from nnkata.answers.outcome import CRASH, Outcome
from nnkata.calls import Calls
from nnkata.judge import compare, fingerprint, patterns, probing, relations, shapes, symptoms
from nnkata.judge.relations import Sample
from nnkata.judge.trial import Attempt, Trial
from nnkata.plain import Plain

_STATE = (
    "The same call does not always give the same result. Your code depends on more than its "
    "arguments: on a variable or an array kept between calls, or on random or unset values."
)
_MIXED_FORMS = "Your result follows one right form here and another elsewhere. Keep to one."


def diagnose(trial: Trial, attempt: Attempt, alone: Outcome) -> str | None:
    """`alone` is the outcome of the reported case on the answer freshly loaded."""
    outcome = attempt.outcome
    if outcome.fault and outcome.fault.kind != CRASH:
        return outcome.fault.text
    [again] = trial.answers.run(Calls([attempt.case.call]))
    if not (probing.repeats(outcome, alone) and probing.repeats(alone, again)):
        return _STATE
    if not outcome.fault and any(compare.same(outcome.value, form) for form in attempt.case.forms):
        return _MIXED_FORMS
    names = trial.signatures[attempt.case.call.function].results
    known = fingerprint.recognise(
        fingerprint.take(attempt, len(names)),
        (mistake for mistake in trial.recording.mistakes if mistake.check == attempt.check.name),
    )
    if known:
        return known.say
    if outcome.fault:
        cases = [attempt.case, *attempt.check.cases]
        alike = [case for case in cases if case.call.function == attempt.case.call.function]
        return _noted(symptoms.of_crash(outcome.fault.text, shapes.of_arguments(alike)), attempt)
    return _of_packaging(attempt, names) or _of_result(trial, attempt, alone, names)


def _of_packaging(attempt: Attempt, names: list[str]) -> str | None:
    """Whether the right number of results comes back, in the right order."""
    value, expected = attempt.outcome.value, attempt.case.expected(attempt.form)
    if value is None:
        return "Your function returns None. Is its `return` missing?"
    if names:
        try:
            compare.items(value, expected)
        except compare.Misfit:
            count = len(value) if isinstance(value, (list, tuple)) else 1
            return (
                f"Your function returns {count} result{'s' * (count != 1)}, "
                f"but it should return {len(names)}: {', '.join(names)}."
            )
        order = _swapped(attempt, names)
        return order and f"Your results come in the order {order}, not {', '.join(names)}."
    if isinstance(value, tuple) and (
        isinstance(expected, np.ndarray) or any(compare.same(part, expected) for part in value)
    ):
        if len(value) == 1:
            return "Your result is wrapped in a tuple. Is there a comma after it?"
        return f"Your function returns a tuple of {len(value)} results, but should return one."
    return None


def _of_result(trial: Trial, attempt: Attempt, alone: Outcome, names: list[str]) -> str | None:
    expected = attempt.case.expected(attempt.form)
    results = compare.results(attempt.outcome.value, expected, bool(names))
    # The last wrong result: where there are several, the first tends to be worked out from it.
    index = max(index for index, both in enumerate(results) if not compare.same(*both))
    subject = names[index] if names else "result"
    try:
        got, right = next(p for p in compare.pairs(*results[index]) if not compare.agrees(p))
    except compare.Misfit as misfit:
        return _noted(f"Your {subject}{misfit.position} is {misfit.how}.", attempt)
    samples = _samples(attempt, index, bool(names))
    if got.shape != right.shape:
        if not isinstance(results[index][1], np.ndarray):
            subject += " holds a part that"
        return shapes.explain(subject, [s for s in samples if s.got.shape != s.expected.shape])
    if not np.isfinite(got).all():
        is_nan = bool(np.isnan(got).any())
        return _noted(symptoms.of_not_finite(subject, is_nan, alone.warnings), attempt)
    samples = [sample for sample in samples if sample.got.shape == sample.expected.shape]
    if exact := (
        relations.explain(subject, samples)
        or _ignored_argument(trial, attempt, results, names)
        or shapes.when_square(attempt)
    ):
        return exact
    pattern = patterns.explain(subject, samples) or _only_wrong_result(attempt, index, names)
    return _noted(pattern or "", attempt) or None


def _noted(symptom: str, attempt: Attempt) -> str:
    return f"{symptom} {attempt.check.note}".strip()


def _results(attempt: Attempt, several: bool) -> list[tuple[int, list[tuple[Plain, Plain]]]]:
    """By case, the results of the reported function, where they are built as they should be."""
    found = []
    for index, outcome in enumerate(attempt.outcomes):
        case = attempt.check.cases[index]
        if case.call.function == attempt.case.call.function and not outcome.fault:
            try:
                found.append(
                    (index, compare.results(outcome.value, case.expected(attempt.form), several))
                )
            except compare.Misfit:
                continue
    return found


def _samples(attempt: Attempt, result: int, several: bool) -> list[Sample]:
    samples = []
    for index, results in _results(attempt, several):
        try:
            pairs = compare.pairs(*results[result])
        except compare.Misfit:
            continue
        samples += [Sample(*pair, attempt.check.cases[index]) for pair in pairs]
    return samples


def _swapped(attempt: Attempt, names: list[str]) -> str | None:
    by_case = [results for _, results in _results(attempt, several=True)]
    for order in permutations(range(len(names))) if len(names) <= 5 else ():
        if all(
            compare.same(results[own][0], results[right][1])
            for results in by_case
            for own, right in enumerate(order)
        ):
            return ", ".join(names[index] for index in order)
    return None


def _ignored_argument(
    trial: Trial, attempt: Attempt, results: list[tuple[Plain, Plain]], names: list[str]
) -> str | None:
    wrong = [index for index, both in enumerate(results) if not compare.same(*both)]
    for argument, heeding in trial.recording.about.heeded.get(attempt.check.name, {}).items():
        moved = probing.moved_by(argument, attempt, trial)
        for index in wrong:
            if moved is not None and index in heeding and index not in moved:
                return (
                    f"Your {names[index] if names else 'result'} stays the same when the argument "
                    f"{argument} changes, but it should not. Is {argument} left out, or is "
                    "something else in its place?"
                )
    return None


def _only_wrong_result(attempt: Attempt, result: int, names: list[str]) -> str | None:
    by_case = [results for _, results in _results(attempt, bool(names))]
    right = [n for i, n in enumerate(names) if all(compare.same(*each[i]) for each in by_case)]
    if not right:
        return None
    return (
        f"On these inputs your {' and '.join(right)} {'is' if len(right) == 1 else 'are'} right, "
        f"and your {names[result]} is not."
    )
