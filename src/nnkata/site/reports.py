"""A verdict as the page shows it. `Report` in web/course.ts describes the result."""

import textwrap
from typing import Any

from nnkata.judge.verdict import Diagnosis, Failure, Suspect, Verdict, troubled
from nnkata.render import report
from nnkata.run.outcome import RUNAWAYS, TOO_SLOW, Fault, Outcome

Report = dict[str, Any]

_LINES = 60  # of evidence, since a page can scroll
_BEGIN = "Read the lesson, and replace `raise NotImplementedError` with your code."


def of(verdict: Verdict, code: str = "") -> Report:
    parts = dict(report.parts(verdict, "{}", _LINES))
    sentence = _BEGIN if verdict.stage == "stub" else report.sentence(verdict)
    sentence = sentence.replace(f"`kata show {verdict.exercise}` prints", "The button Stub shows")
    return {
        "status": "lent" if verdict.passed and verdict.lent else verdict.status,
        "headline": report.headline(verdict),
        "sentence": report.printable(sentence),
        "evidence": textwrap.dedent(parts.get("evidence", "")),
        "notes": report.notes(verdict),
        "claim": report.claim(verdict),
        "marks": [_mark(each) for each in _suspects(verdict, code.split("\n"))],
        "blockedBy": verdict.blocked_by,
        "mayBeLocated": verdict.may_be_located and not verdict.suspects,
        "ranAway": bool(verdict.failure and verdict.failure.outcome.ran_away),
    }


def _suspects(verdict: Verdict, lines: list[str]) -> list[Suspect]:
    """Where a change is enough; or else the line that crashed, or that the sentence is about."""
    fault = verdict.failure and verdict.failure.outcome.fault
    place = (verdict.diagnosis and verdict.diagnosis.place) or (fault and fault.place)
    is_own = place and place.path == f"exercises/{verdict.exercise}.py"
    if verdict.suspects or not (place and is_own and 0 < place.line <= len(lines)):
        return report.suspects(verdict)
    return [Suspect(place, lines[place.line - 1], 0, 0)]


def _mark(suspect: Suspect) -> dict[str, Any]:
    """As three pieces of text, since JavaScript counts characters otherwise than Python."""
    place, line, start, end = suspect
    return {"line": place.line, "pieces": [line[:start], line[start:end], line[end:]]}


# For when the page has had to end Python, which can then say nothing.
_RUNAWAY = Failure("", Outcome(fault=Fault(TOO_SLOW, "")))
_TOO_SLOW = Diagnosis(TOO_SLOW, RUNAWAYS[TOO_SLOW])
STOPPED = of(Verdict("", "recorded", failure=_RUNAWAY, diagnosis=_TOO_SLOW))
STOPPED["headline"] = "had to be stopped"
CRASHED = of(
    troubled(
        "",
        "Python crashed while it ran your code, and has been started again. Does the code call "
        "itself without end, ask for a huge amount of memory, or start a debugger?",
    )
)
