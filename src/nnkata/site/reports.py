"""A verdict as the page shows it. `Report` in web/course.ts describes the result."""

import math
import re
import textwrap
from typing import Any

import numpy as np

from nnkata import plain
from nnkata.judge.verdict import Diagnosis, Failure, Suspect, Verdict, troubled
from nnkata.render import report
from nnkata.run.outcome import RUNAWAYS, TOO_SLOW, Fault, Outcome

Report = dict[str, Any]

_BEGIN = "Read the lesson, and replace `raise NotImplementedError` with your code."
_NARROW = (
    "This may be the browser's doing: here NumPy's usual integers, and the size of an array, end "
    "at 2,147,483,647. On a computer they go far higher, and the same code may pass. To pass here "
    "too, use Python's own integers, or dtype=np.int64."
)
_NARROW_ERRORS = re.compile(r"to dtype\('int32'\)|convert to C long|array is too big")


def of(verdict: Verdict, code: str = "") -> Report:
    brief, full = (
        textwrap.dedent(dict(report.parts(verdict, "{}", height)).get("evidence", ""))
        for height in (report.HEIGHT, math.inf)
    )
    sentence = _BEGIN if verdict.stage == "stub" else report.sentence(verdict)
    sentence = sentence.replace(f"`kata show {verdict.exercise}` prints", "The button Stub shows")
    return {
        "status": "lent" if verdict.passed and verdict.lent else verdict.status,
        "headline": report.headline(verdict),
        "sentence": report.printable(f"{sentence}\n{_NARROW * _may_need_64_bits(verdict)}".strip()),
        "evidence": brief,
        "fullEvidence": "" if full == brief else full,
        "notes": report.notes(verdict),
        "claim": report.claim(verdict),
        "marks": [_mark(each) for each in _suspects(verdict, code.split("\n"))],
        "blockedBy": verdict.blocked_by,
        "mayBeLocated": verdict.may_be_located and not verdict.suspects,
        "ranAway": bool(verdict.failure and verdict.failure.outcome.ran_away),
    }


def _may_need_64_bits(verdict: Verdict) -> bool:
    if not (verdict.failure and verdict.failure.case) or verdict.blocked_by:
        return False
    fault, expected = verdict.failure.outcome.fault, plain.leaves(verdict.failure.case.forms)
    whole = [each for each in map(np.asarray, expected) if each.dtype.kind == "i"]
    is_large = any((abs(each) >= 2**31).any() for each in whole)
    return bool(_NARROW_ERRORS.search(fault.text)) if fault else is_large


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
