"""A verdict: plain data, which terminals, notebooks and gradebooks only render."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

from nnkata.run.outcome import TODO, Outcome, Place

if TYPE_CHECKING:
    from nnkata.course.cases import Case, RecordedCheck

Status = Literal["passed", "failed", "todo", "error"]
# How far judging went: it found no answer, only the stub, or a pass from before; or it ran cases.
Stage = Literal["missing", "stub", "remembered", "recorded", "fresh", "hidden"]
Said = tuple[str, str] | None  # by a rule, if it applies: a diagnosis's id and sentence


class CheckVerdict(NamedTuple):
    name: str
    functions: tuple[str, ...]
    passed: bool


class Diagnosis(NamedTuple):
    id: str  # stable, whatever numbers the sentence holds
    text: str
    is_cause: bool = True  # or else it only describes a symptom
    is_known: bool = False  # from the catalogue, so that none of its words depend on the answer
    place: Place | None = None  # of the line that it is about


class Suspect(NamedTuple):
    """A place where a small change is enough. The change itself is never kept."""

    place: Place
    code: str  # the line
    start: int
    end: int


class Slow(NamedTuple):
    function: str  # that loops over elements
    tool: str  # of NumPy's, that the solution uses instead


class Failure(NamedTuple):
    """The failing case on show. Where its values must stay secret, `case` is None."""

    check: str
    outcome: Outcome
    case: Case | None = None
    form: int = 0
    names: tuple[str, ...] = ()  # of the results, where there are several
    driver: str = ""  # its code, if the case calls one


@dataclass(frozen=True)
class Verdict:
    exercise: str
    stage: Stage
    place: Place = Place()  # noqa: RUF009
    summary: str = ""  # of the lesson, for an exercise that is not begun
    checks: tuple[CheckVerdict, ...] = ()
    failure: Failure | None = None
    diagnosis: Diagnosis | None = None
    blocked_by: str | None = None  # the exercise to mend first
    lent: tuple[str, ...] = ()  # the prerequisites whose solutions stood in
    counterexample: RecordedCheck | None = None  # what a search found, to be replayed from now on
    suspects: tuple[Suspect, ...] = ()  # one, or two that are enough together
    slow: tuple[Slow, ...] = ()
    trouble: str = ""  # why there can be no verdict, through no fault of the answer's

    @property
    def status(self) -> Status:
        if self.trouble:
            return "error"
        if self.stage in ("missing", "stub"):
            return "todo"
        if self.failure is None:
            return "passed"
        fault = self.failure.outcome.fault
        is_unwritten = fault and fault.id == TODO and not fault.in_loading
        return "todo" if is_unwritten and not self.blocked_by else "failed"

    @property
    def passed(self) -> bool:
        return self.status == "passed"

    @property
    def may_be_located(self) -> bool:
        """Whether it is worth searching for a place: not where a known mistake is named."""
        failure, is_known = self.failure, self.diagnosis and self.diagnosis.is_known
        if self.status != "failed" or not (failure and failure.case) or self.blocked_by or is_known:
            return False
        return not (failure.outcome.fault and failure.outcome.fault.in_loading)

    @property
    def cause(self) -> str | None:
        """The id of the mistake that is named, as against a symptom that is described."""
        return self.diagnosis.id if self.diagnosis and self.diagnosis.is_cause else None

    @property
    def share(self) -> float:
        """Of the checks that pass, for partial credit."""
        passes = sum(check.passed for check in self.checks)
        return passes / len(self.checks) if self.checks else float(self.passed)


def troubled(exercise: str, trouble: str) -> Verdict:
    return Verdict(exercise, "missing", trouble=trouble)
