"""Recording how the solution and its mistakes behave, so that a handout needs neither's code."""

import ast
from itertools import combinations, islice

import numpy as np

from nnkata.author import mistakes
from nnkata.author.draft import Draft
from nnkata.author.mistakes import Mistake
from nnkata.author.proof import judge_of
from nnkata.course.recording import Pairs, RecordedMistake, Recordings
from nnkata.diagnose import known, slowness
from nnkata.judge.results import Results

_MOST_PAIRS = 600
_PLUMBING = {"array", "asarray", "zeros", "zeros_like", "empty", "empty_like", "copy", "append"}
_PLUMBING |= {"ndindex", "indices", "any", "sqrt", "pad"}  # none of which does away with a loop


@np.errstate(all="ignore")
def of_mistakes(draft: Draft, recordings: Recordings) -> tuple[list[RecordedMistake], Pairs]:
    recorded, kept = [], []
    alone: dict[str, list[known.Summary]] = {}  # by check, how each single mistake does there
    for mistake in [each for each in draft.catalogue.mistakes if each.say]:
        results = _loaded(draft, recordings, mistake.code)
        if not (failures := [each for each in results.run(results.recording.checks) if each.wrong]):
            continue
        marks = [known.of(results, each) for each in failures]
        for each, own in zip(failures, marks, strict=True):
            alone.setdefault(each.check.name, []).append(known.summary(own))
        if all(symptom in mistake.say for symptom in known.symptoms_only(marks[0])):
            recorded.append(
                RecordedMistake(mistake.say, failures[0].check.name, marks[0], mistake.name)
            )
            kept.append(mistake)
    return recorded, _pairs(draft, recordings, list(zip(kept, recorded, strict=True)), alone)


def _pairs(
    draft: Draft,
    recordings: Recordings,
    singles: list[tuple[Mistake, RecordedMistake]],
    alone: dict[str, list[known.Summary]],
) -> Pairs:
    """Each on the first check where both show. One that is like any other is left out."""
    checks = recordings[draft.exercise.name].checks
    order = [each.name for each in checks]
    numbers = sorted(
        combinations(range(len(singles)), 2),
        key=lambda both: sum(singles[n][0].variant for n in both),
    )
    codes = (
        (both, code)
        for both in numbers
        for one, other in [[singles[n][0] for n in both]]
        if one.say != other.say
        and (code := mistakes.edited(one.solution, one.changes + other.changes))
    )
    found: Pairs = {}
    for both, code in islice(codes, _MOST_PAIRS):
        results = _loaded(draft, recordings, code)
        [result] = results.run([checks[max(order.index(singles[n][1].check) for n in both)]])
        if result.wrong and not known.symptoms_only(marks := known.of(results, result)):
            summary, name = known.summary(marks), result.check.name
            if not any(known.same_summary(summary, each) for each in alone[name]):
                found.setdefault(name, []).append([*both, *summary])

    def is_clear(pair: list[int], others: list[list[int]]) -> bool:
        alike = [each for each in others if known.same_summary(each[2:], pair[2:])]
        return len({frozenset(singles[n][0].say for n in each[:2]) for each in alike}) == 1

    return {
        name: [each for each in pairs if is_clear(each, pairs)] for name, pairs in found.items()
    }


def arguments_read(draft: Draft) -> dict[str, list[str]]:
    return {
        node.name: [
            a.arg for a in node.args.args if a.arg in {getattr(n, "id", "") for n in ast.walk(node)}
        ]
        for node in ast.parse(draft.solution).body
        if isinstance(node, ast.FunctionDef) and node.name in draft.references
    }


def pace(draft: Draft, results: Results) -> dict[str, tuple[int, str]]:
    recording = results.recording
    functions = dict.fromkeys(name for check in recording.checks for name in check.functions)
    return {
        name: (
            results.runner.observe(slowness.largest_call(recording, name)[0]).steps,
            _tool(draft.solution, recording.uses(name)[0]),
        )
        for name in functions
    }


def _tool(solution: str, function: str) -> str:
    """What does the solution's work on whole arrays: a matrix product, or its first other call."""
    nodes = [
        n
        for top in ast.parse(solution).body
        if getattr(top, "name", "") == function
        for n in ast.walk(top)
    ]
    if any(isinstance(e, ast.MatMult) or getattr(e, "attr", "") == "tensordot" for e in nodes):
        return "@"
    names = [
        each.func.attr
        for each in nodes
        if isinstance(each, ast.Call) and isinstance(each.func, ast.Attribute)
    ]
    return next((f"np.{n}" for n in names if n not in _PLUMBING and hasattr(np, n)), "")


def _loaded(draft: Draft, recordings: Recordings, code: str) -> Results:
    return judge_of(draft, recordings, code).results(draft.exercise.name, {})
