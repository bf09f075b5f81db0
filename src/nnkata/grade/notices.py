"""What the instructor is told on a learner's row: each reason to doubt a mark.

The learner reads these too, so none of them holds anything that an answer sent.
"""

from collections.abc import Iterator

from nnkata.course.recording import Recordings
from nnkata.grade.intake.submission import HandIn
from nnkata.judge.verdict import Verdict
from nnkata.prose import listed
from nnkata.run import collect
from nnkata.run.collect import Work
from nnkata.run.outcome import CRASH, OUT_OF_TIME, TOO_BIG, TOO_SLOW

_LISTED = 5
_STOPPED = {
    TOO_SLOW: "was stopped at the time limit",
    OUT_OF_TIME: "was stopped on the clock, perhaps by a busy machine. A regrade tries it again",
    TOO_BIG: "was stopped at the limit on memory, which holds only in a worker",
}
_OUTSIDE = {
    "PermissionError": "was refused something that the learner's own machine allows",
    "FileNotFoundError": "needs a file, and grading gives it none",
    "ModuleNotFoundError": "imports something that is neither handed in nor installed here",
    "OSError": "met an error of the operating system",
}
_FILES_OF_A_CHECKOUT = ("README.md", "LICENSE", "pyproject.toml", "uv.lock")


def of_work(hand_in: HandIn, work: Work, names: list[str], recordings: Recordings) -> Iterator[str]:
    yield from hand_in.notices
    for source in work.sources:
        if source.problem:
            yield f"{source.path} cannot be read: {source.problem}."
    for name in filter(work.has_begun, names):
        if rivals := collect.rivals(work, recordings[name], recordings.readable):
            others = " or ".join(each.path for each in rivals[:_LISTED])
            yield f"{name} is ambiguous: {work.answers[name].path} is graded, and not {others}."
    yield from _of_unmatched(hand_in, work, names)


def of_verdict(verdict: Verdict, work: Work | None) -> Iterator[str]:
    name, fault = verdict.exercise, verdict.failure and verdict.failure.outcome.fault
    if verdict.trouble:
        yield f"{name} has no mark. {verdict.trouble}"
    elif fault and (why := _STOPPED.get(fault.id) or _OUTSIDE.get(fault.error)):
        yield f"{name} {why}."
    elif fault and fault.in_loading and fault.error in ("SyntaxError", "IndentationError"):
        yield f"{name} has a syntax error, so none of it could be run."
    elif fault and fault.id == CRASH and verdict.lent:
        yield f"{name} crashes with {listed(verdict.lent)} lent, and may need its own."
    answer = work and verdict.status == "failed" and work.answers[name]
    if (
        work
        and answer
        and answer.is_notebook
        and collect.has_other_versions(answer, work.functions[name])
    ):
        yield f"{name} is ambiguous: {answer.path} has several versions, and the last one fails."


def may_be_transient(verdict: Verdict) -> bool:
    """Whether the same code could fare better on another day, or with a library installed."""
    fault = verdict.failure and verdict.failure.outcome.fault
    return bool(verdict.trouble or (fault and (fault.id == OUT_OF_TIME or fault.error in _OUTSIDE)))


def _of_unmatched(hand_in: HandIn, work: Work, names: list[str]) -> Iterator[str]:
    """Where an exercise has no answer, and something else may have been meant as one."""
    unanswered = [name for name in names if not work.has_begun(name)]
    if not unanswered:
        return
    used = {each for name in work.answers for each in work.files_of(name)}
    is_absent = any(name not in work.answers for name in names)
    paths = [
        each.path
        for each in work.sources
        if not collect.exercise_of(each, work.functions)
        and collect.defined(each)
        # A file of many functions may hold one whose name is misspelt.
        and (each not in used or (is_absent and each in work.answers.values()))
    ]
    paths += [path for path in hand_in.other_files if not path.endswith(_FILES_OF_A_CHECKOUT)]
    if not work.answers.keys() & set(names):
        paths = paths or [each.path for each in work.sources] or ["what was handed in"]
    if paths:
        missing = ", ".join(unanswered[:_LISTED]) + ", ..." * (len(unanswered) > _LISTED)
        yield f"No answer to {missing} was found in {', '.join(paths[:_LISTED])}."
