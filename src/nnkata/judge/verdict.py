"""A verdict: plain data that terminals, notebooks and gradebooks only render."""

from dataclasses import dataclass
from typing import Literal

Status = Literal["passed", "failed", "todo", "error"]


@dataclass(frozen=True)
class Verdict:
    exercise: str
    status: Status
    headline: str  # what follows the exercise's name
    share: float = 0.0  # of the checks that pass, for partial credit
    evidence: str = ""
    mistake: str | None = None
    advice: str = ""  # what to do, where no mistake is named
    blocked_by: str | None = None  # the exercise to mend first
    path: str = ""
    line: int = 0

    @property
    def passed(self) -> bool:
        return self.status == "passed"


def passed(exercise: str, headline: str) -> Verdict:
    return Verdict(exercise, "passed", headline, share=1.0)


def untouched(exercise: str, path: str, summary: str) -> Verdict:
    advice = f"{summary} Open the file, read its lesson, and replace `raise NotImplementedError`."
    return Verdict(exercise, "todo", "to do", advice=advice, path=path)
