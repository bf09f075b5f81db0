"""Proving an exercise: its solution passes, its stub is to do, and its mistakes are caught."""

import ast
import doctest
from collections.abc import Iterator

import numpy as np

from nnkata import files
from nnkata.author import mutants
from nnkata.author.draft import Draft
from nnkata.author.mistakes import Mistake
from nnkata.course.recording import RecordedMistake, Recording, Recordings
from nnkata.errors import KataError
from nnkata.judge import compare, feedback, fingerprint, probing
from nnkata.judge.ruling import rule
from nnkata.judge.trial import Trial
from nnkata.plain import Plain

_FAITHFUL = 1e-9  # float32 anywhere in a reference shows as an error of about 1e-7
_QUOTED = 16  # characters: a shorter piece of code is a name or a symbol, not a giveaway


def replay(draft: Draft, recording: Recording, code: str | None = None) -> Trial:
    return Trial(recording, draft.answers(code)).face(recording.checks)


def faithful(got: Plain, expected: Plain) -> bool:
    return compare.same(got, expected) and all(
        np.isclose(*pair, rtol=_FAITHFUL, atol=_FAITHFUL).all()
        for pair in compare.pairs(got, expected)
    )


def prove_solution(draft: Draft, recording: Recording, recordings: Recordings) -> Trial:
    where = files.shown(draft.exercise.solution_file)
    trial = replay(draft, recording)
    if not trial.passed:
        report = feedback.report(rule(trial, recordings))
        raise KataError(f"{where} does not pass its own checks.\n\n{report}")
    for attempt in trial.attempts:
        for case, outcome in zip(attempt.check.cases, attempt.outcomes, strict=True):
            if not any(faithful(outcome.value, form) for form in case.forms):
                raise KataError(
                    f'{files.shown(draft.file.path)}: in "{attempt.check.name}", the reference and '
                    f"{where} differ by more than {_FAITHFUL:g}. Does the reference pass through "
                    "float32, or do these inputs magnify rounding errors?"
                )
    return trial


def heeded(trial: Trial) -> dict[str, dict[str, list[int]]]:
    """What the solution's results depend on: numbers in every check, arrays in the plainest."""
    found: dict[str, dict[str, list[int]]] = {}
    seen = set()
    for attempt in trial.attempts:
        function, arguments = attempt.check.cases[0].call
        if len(arguments) > 1 and all(c.function == function for c in attempt.check.calls.items):
            names = [
                name
                for name, value in arguments.items()
                if function not in seen or isinstance(value, (int, float))
            ]
            moved = {name: probing.moved_by(name, attempt, trial) for name in names}
            found[attempt.check.name] = {name: each for name, each in moved.items() if each}
        seen.add(function)
    return found


def record_mistakes(draft: Draft, recording: Recording) -> list[RecordedMistake]:
    recorded = []
    for mistake in draft.catalogue.mistakes:
        trial = replay(draft, recording, mistake.code)
        attempt = next((each for each in trial.attempts if each.wrong), None)
        if attempt and mistake.say:
            names = recording.signatures[attempt.case.call.function].results
            with np.errstate(all="ignore"):
                marks = fingerprint.take(attempt, len(names))
            if all(symptom in mistake.say for symptom in fingerprint.symptoms_only(marks)):
                recorded.append(RecordedMistake(mistake.say, attempt.check.name, marks))
    return recorded


def flaws(draft: Draft, recording: Recording, recordings: Recordings) -> Iterator[str]:
    """All that is wrong with an exercise whose solution passes."""
    stub = replay(draft, recording, draft.stub)
    if stub.passed or rule(stub, recordings).status != "todo":
        yield (
            f"{files.shown(draft.exercise.solution_file)}: its stub is not simply to do. Does "
            "given code, or a default, use a name that is not marked `# given`?"
        )
    yield from _false_examples(draft)
    yield from _giveaways(draft)
    for mistake in draft.catalogue.mistakes:
        if flaw := _flaw_of(mistake, replay(draft, recording, mistake.code), recordings):
            yield f"{mistake.label} {flaw}"


def survivors(draft: Draft, recording: Recording) -> tuple[int, list[str]]:
    """How many mutants there are, and a line for each that passes or is marked in vain."""
    every = mutants.of(draft.solution)
    alive = [m for m in every if Trial(recording, draft.answers(m.code)).survives(recording.checks)]
    where = files.shown(draft.exercise.solution_file)
    marked = draft.catalogue.equivalent
    lines = [
        f"{where}:{mutant.line}: this mutant survives: {mutant.change}"
        for mutant in alive
        if mutant.change not in marked
    ]
    lines += [
        f"{files.shown(draft.exercise.mistakes_file)}: no such mutant survives: {change}"
        for change in marked
        if change not in [mutant.change for mutant in alive]
    ]
    return len(every), lines


def _flaw_of(mistake: Mistake, trial: Trial, recordings: Recordings) -> str | None:
    if trial.passed:
        return "passes every check. Add a check that catches it."
    if trial.loading.fault:
        return f"does not load: {trial.loading.fault.text}"
    verdict = rule(trial, recordings)
    if not mistake.say:
        return None if verdict.mistake else "gets no diagnosis. Give it a `say`."
    if verdict.mistake == mistake.say:
        return None
    if any(known.say == verdict.mistake for known in trial.recording.mistakes):
        advice = "Mistakes that behave alike there must share a sentence."
    else:
        advice = (
            "It shows only a symptom that other mistakes share. Leave out its `say`, or have the "
            "sentence name that symptom (the exception, NaN or infinity) and claim nothing more."
        )
    return f'({verdict.headline}) is diagnosed as "{verdict.mistake}" {advice}'


def _false_examples(draft: Draft) -> Iterator[str]:
    path = files.shown(draft.exercise.solution_file)
    namespace = draft.answers().loader.load(draft.exercise.name)
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.NORMALIZE_WHITESPACE)
    for node in ast.walk(ast.parse(draft.solution)):
        if isinstance(node, (ast.Module, ast.FunctionDef)) and (text := ast.get_docstring(node)):
            line = node.body[0].lineno - 1
            test = doctest.DocTestParser().get_doctest(text, dict(namespace), "lesson", path, line)
            output: list[str] = []
            if runner.run(test, out=output.append).failed:
                detail = "".join(output).replace("*" * 70, "").strip()
                yield f"{path}: an example in its docstring is not true.\n{detail}"


def _giveaways(draft: Draft) -> Iterator[str]:
    """Sentences and early hints must not quote the solution."""
    pieces = {
        "".join(text.split()): text
        for function in ast.parse(draft.solution).body
        for statement in getattr(function, "body", [])
        for node in ast.walk(statement)
        if isinstance(node, (ast.BinOp, ast.Call)) and len(text := ast.unparse(node)) >= _QUOTED
    }
    notes = [check.note for check in draft.file.checks.values()]
    says = [mistake.say for mistake in draft.catalogue.mistakes]
    for path, sentences in [
        (draft.file.path, draft.hints[:-1] + notes),
        (draft.exercise.mistakes_file, says),
    ]:
        for sentence in dict.fromkeys(sentences):
            if quoted := [
                text for bare, text in pieces.items() if bare in "".join(sentence.split())
            ]:
                yield f'{files.shown(path)}: "{sentence}" gives away the code `{quoted[0]}`.'
