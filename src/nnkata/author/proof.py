"""Proving an exercise: its solution passes, its stub is to do, and its mistakes are caught."""

import ast
import doctest
from collections.abc import Iterator

import numpy as np

from nnkata import files
from nnkata.author import mutants
from nnkata.author.draft import Draft
from nnkata.author.mistakes import Mistake
from nnkata.course.recording import Recordings
from nnkata.diagnose.crashes import OF_THE_LANGUAGE
from nnkata.errors import KataError
from nnkata.judge import compare
from nnkata.judge.judge import Judge
from nnkata.judge.results import Results
from nnkata.judge.verdict import Verdict
from nnkata.plain import Plain
from nnkata.render import report

_FAITHFUL = 1e-9  # float32 anywhere in a reference shows as an error of about 1e-7
_QUOTED = 16  # characters: a shorter piece of code is a name or a symbol, not a giveaway


def judge_of(draft: Draft, recordings: Recordings, code: str | None = None) -> Judge:
    """For the solution, or for other code in its place."""
    return Judge(recordings, draft.work(code), recordings.exercises)


def _replay(draft: Draft, recordings: Recordings, code: str | None = None) -> Results:
    results = judge_of(draft, recordings, code).results(draft.exercise.name, {})
    results.run(results.recording.all_checks)
    return results


def faithful(got: Plain, expected: Plain) -> bool:
    return compare.same(got, expected) and all(
        np.isclose(*pair, rtol=_FAITHFUL, atol=_FAITHFUL).all()
        for pair in compare.pairs(got, expected)
    )


def prove_solution(draft: Draft, recordings: Recordings) -> Results:
    where = files.shown(draft.exercise.solution_file)
    results = _replay(draft, recordings)
    if not results.passed:
        recording = results.recording
        verdict = judge_of(draft, recordings).verdict(draft.exercise.name, recording.hidden_checks)
        raise KataError(f"{where} does not pass its own checks.\n\n{report.text(verdict)}")
    for result in results.of_checks:
        for case, outcome in zip(result.check.cases, result.outcomes, strict=True):
            if not any(faithful(outcome.value, form) for form in case.forms):
                raise KataError(
                    f'{files.shown(draft.file.path)}: in "{result.check.name}", the reference and '
                    f"{where} differ by more than {_FAITHFUL:g}. Does the reference pass through "
                    "float32, or do these inputs magnify rounding errors?"
                )
    return results


def flaws(draft: Draft, recordings: Recordings) -> Iterator[str]:
    """All that is wrong with an exercise whose solution passes."""
    name = draft.exercise.name
    if judge_of(draft, recordings, draft.stub).verdict(name).status != "todo":
        yield (
            f"{files.shown(draft.exercise.solution_file)}: its stub is not simply to do. Does "
            "given code, or a default, use a name that is not marked `# given`?"
        )
    yield from _false_examples(draft)
    yield from _giveaways(draft)
    says, hidden = {each.say for each in recordings[name].mistakes}, recordings[name].hidden_checks
    for mistake in draft.catalogue.mistakes:
        if flaw := _flaw_of(
            mistake, judge_of(draft, recordings, mistake.code).verdict(name, hidden=hidden), says
        ):
            yield f"{mistake.label} {flaw}"


def survivors(draft: Draft, recordings: Recordings) -> tuple[int, list[str]]:
    """How many mutants there are, and a line for each that passes or is marked in vain."""
    every, name = mutants.of(draft.solution), draft.exercise.name
    with np.errstate(all="ignore"):
        loaded = ((m, judge_of(draft, recordings, m.code).results(name, {})) for m in every)
        alive = [m for m, results in loaded if results.survives(recordings[name].all_checks)]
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


def _flaw_of(mistake: Mistake, verdict: Verdict, recorded: set[str]) -> str | None:
    if verdict.failure is None:
        return "passes every check. Add a check that catches it."
    if verdict.stage == "hidden":
        return None
    if (fault := verdict.failure.outcome.fault) and fault.in_loading:
        return f"does not load: {fault.text}"
    said = verdict.diagnosis and verdict.diagnosis.text
    is_general = verdict.diagnosis and (verdict.diagnosis.place or verdict.cause in OF_THE_LANGUAGE)
    if not mistake.say or said == mistake.say or is_general:
        return None
    if said in recorded:
        advice = "Mistakes that behave alike there must share a sentence."
    else:
        advice = (
            "It shows only a symptom that other mistakes share. Leave out its `say`, or have the "
            "sentence name that symptom (the exception, NaN or infinity) and claim nothing more."
        )
    return f'({report.headline(verdict)}) is diagnosed as "{said}" {advice}'


def _false_examples(draft: Draft) -> Iterator[str]:
    path = files.shown(draft.exercise.solution_file)
    namespace = draft.namespace()
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.NORMALIZE_WHITESPACE)
    for node in ast.walk(ast.parse(draft.solution)):
        if isinstance(node, (ast.Module, ast.FunctionDef, ast.ClassDef)) and (
            text := ast.get_docstring(node)
        ):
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
    notes = [check.note.text for check in draft.file.checks.values() if check.note]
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
