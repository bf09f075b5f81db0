"""A verdict as text for a learner."""

import re
import textwrap

from nnkata.judge.verdict import Failure, Verdict
from nnkata.run.outcome import CRASH, Outcome, Place

WIDTH = 80
_PRINTED_LINES = 10
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\ud800-\udfff]")
_PASSES = {
    "remembered": "passed",
    "recorded": "all {} recorded checks pass",
    "fresh": "all {} checks pass, on fresh inputs too",
    "hidden": "all {} checks pass, on hidden inputs too",
}


def parts(verdict: Verdict, help_command: str = "kata hint {}") -> list[tuple[str, str]]:
    """The paragraphs of a report, each with its role."""
    paragraphs = [
        ("headline", textwrap.fill(f"{verdict.exercise}: {headline(verdict)}", WIDTH)),
        ("evidence", textwrap.indent(_evidence(verdict), "  ")),
        ("sentence", _paragraph(sentence(verdict))),
        ("note", _paragraph(lending(verdict))),
        ("footer", "" if verdict.passed or verdict.trouble else _footer(verdict, help_command)),
    ]
    return [(role, printable(text)) for role, text in paragraphs if text.strip()]


def text(verdict: Verdict, help_command: str = "kata hint {}") -> str:
    return "\n\n".join(paragraph for _, paragraph in parts(verdict, help_command))


def headline(verdict: Verdict) -> str:
    """What follows the exercise's name."""
    failure, count = verdict.failure, len(verdict.checks)
    if verdict.status in ("error", "todo"):
        return "could not be judged" if verdict.trouble else "to do"
    if failure is None:
        return _PASSES[verdict.stage].format(count)
    if verdict.blocked_by:
        return f"waits for {verdict.blocked_by}"
    if verdict.stage == "hidden":
        return f'"{failure.check}" fails on hidden inputs'
    passes = sum(check.passed for check in verdict.checks)
    if _did_not_load(failure) and not passes:
        return "cannot be checked yet"
    score = f"{passes} of {count} checks pass" if passes < count else "the recorded checks pass"
    return f'{score}, and "{failure.check}" fails'


def sentence(verdict: Verdict) -> str:
    """The diagnosis, or else what to do next."""
    name, failure = verdict.exercise, verdict.failure
    if verdict.trouble or verdict.diagnosis:
        return verdict.diagnosis.text if verdict.diagnosis else verdict.trouble
    if verdict.stage == "missing":
        return (
            f"No {name}.py was found, and no other file or notebook answers it. "
            f"`kata reset {name}` restores its stub."
        )
    if verdict.stage == "stub":
        advice = "Open the file, read its lesson, and replace `raise NotImplementedError`."
        return f"{verdict.summary} {advice}"
    if verdict.blocked_by:
        return (
            f"Your answer uses the exercise {verdict.blocked_by}, which is unfinished or wrong. "
            f"Get {verdict.blocked_by} to pass first."
        )
    if failure is None:
        return ""
    if failure.case is None:
        return _withheld(verdict, failure.outcome)
    if verdict.status == "todo":
        frames = failure.outcome.fault.frames if failure.outcome.fault else ()
        function = frames[-1].function if frames else failure.case.call.function
        return f"{function} still raises NotImplementedError. Replace that line with your code."
    return ""


def lending(verdict: Verdict) -> str:
    if not verdict.lent:
        return ""
    plural = len(verdict.lent) > 1
    return (
        f"The model {'answers' if plural else 'answer'} to {' and '.join(verdict.lent)} "
        f"{'were' if plural else 'was'} lent to {verdict.exercise}, since your own "
        f"{'are missing or fail' if plural else 'is missing or fails'}."
    )


def searching(replayed: Verdict) -> str:
    """What to say while a replay's pass waits for the search."""
    return f"{replayed.exercise}: {headline(replayed)}. Searching fresh inputs..."


def place(where: Place) -> str:
    if where.cell:
        cell = f"{where.path}, cell {where.cell}" if where.path else "your cell"
        return f"{cell}, line {where.line}" if where.line else cell
    if where.line and not where.path:
        return f"line {where.line}"
    return f"{where.path}:{where.line}" if where.line else where.path


def printable(text: str) -> str:
    """Spell out control characters, so that a learner's text cannot drive a terminal."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def _paragraph(text: str) -> str:
    return textwrap.indent(textwrap.fill(text, WIDTH - 4), "  ")


def _did_not_load(failure: Failure) -> bool:
    return failure.outcome.fault is not None and failure.outcome.fault.in_loading


def _withheld(verdict: Verdict, outcome: Outcome) -> str:
    how = "has to be stopped" if outcome.ran_away else "fails" if outcome.fault else "is wrong"
    if verdict.stage == "hidden":
        return (
            f"Your answer passes the public cases, but {how} on others of the same kind. "
            "With TensorFlow installed, `kata` searches fresh inputs for a case to show you."
        )
    return (
        f"Your answer {how} there. It ran beside your instructor's solution, so nothing that it "
        "printed or returned is shown. `kata` shows you the case."
    )


def _evidence(verdict: Verdict) -> str:
    failure = verdict.failure
    if failure is None or failure.case is None or verdict.blocked_by or verdict.status == "todo":
        return ""
    from nnkata.render import script, values

    outcome, paragraphs = failure.outcome, []
    if not _did_not_load(failure):
        call = failure.case.call
        paragraphs.append(script.of(call, failure.driver) if failure.driver else values.call(call))
    if not outcome.fault:
        expected = failure.case.expected(failure.form)
        paragraphs.append(values.comparison(outcome.value, expected, failure.names))
    return "\n\n".join(filter(None, [*paragraphs, _printed(outcome), _trace(outcome)]))


def _printed(outcome: Outcome) -> str:
    lines = outcome.printed.splitlines()
    kept = [line[:200] for line in lines[:_PRINTED_LINES]] + ["..."] * (len(lines) > _PRINTED_LINES)
    return "\n".join(["it printed", *(f"| {line}" for line in kept)]) if kept else ""


def _trace(outcome: Outcome) -> str:
    if outcome.fault is None:
        return ""
    lines = []
    for where, function, code in outcome.fault.frames:
        lines += [place(where) + f" in {function}" * bool(function), textwrap.indent(code, "    ")]
    error = outcome.fault.text if outcome.fault.id == CRASH else ""
    return "\n".join([*lines, textwrap.fill(error, WIDTH - 4)]).strip()


def _footer(verdict: Verdict, help_command: str) -> str:
    where = place(verdict.place) if verdict.place.path else ""
    more = f"more help: {help_command.format(verdict.blocked_by or verdict.exercise)}"
    gap = " " * 8 if len(where + more) <= WIDTH - 10 else "\n  "
    return f"  {where}{gap}{more}" if where else f"  {more}"
