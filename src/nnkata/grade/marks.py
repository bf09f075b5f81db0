"""What is kept of each learner: their hand-in, and a mark for each exercise."""

from dataclasses import dataclass, field

from nnkata.grade import notices
from nnkata.grade.intake.platforms import Address
from nnkata.grade.intake.submission import HandIn
from nnkata.judge.verdict import Status, Verdict
from nnkata.render import places, report
from nnkata.run.collect import Work


@dataclass(frozen=True)
class Mark:
    """A verdict, as text and numbers."""

    status: Status
    share: float
    feedback: str
    mistake: str | None = None
    cause: str | None = None
    blocked_by: str | None = None
    lent: list[str] = field(default_factory=list)
    file: str | None = None  # or the notebook and its cell
    line: int = 0  # in that file, if it is no notebook
    suspect_line: int | None = None
    sentence: str = ""
    notices: list[str] = field(default_factory=list)
    basis: str = ""  # a digest of all that it follows from; without one, it is judged again
    points: float | None = None  # in results of release 0.1.0, which kept no share

    @classmethod
    def of(cls, verdict: Verdict, work: Work | None = None, basis: str = "") -> "Mark":
        return cls(
            verdict.status,
            verdict.share,
            report.text(verdict),
            verdict.diagnosis.text if verdict.diagnosis else None,
            verdict.cause,
            verdict.blocked_by,
            list(verdict.lent),
            places.place(verdict.place._replace(line=0)) or None,
            0 if verdict.place.cell else verdict.place.line,
            verdict.suspects[0].place.line if verdict.suspects else None,
            report.sentence(verdict),
            list(notices.of_verdict(verdict, work)),
            "" if notices.may_be_transient(verdict) else basis,
        )


@dataclass
class Record:
    name: str
    hand_in: HandIn | None  # None in results of release 0.1.0, which kept no code
    address: Address = Address()  # noqa: RUF009
    marks: dict[str, Mark] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)  # about the hand-in as a whole
    judged_code: dict[str, str] = field(default_factory=dict)  # by path
    judged_now: int = 0  # how many of the marks were new, the last time that it was marked

    @property
    def all_notices(self) -> list[str]:
        return self.notices + [notice for mark in self.marks.values() for notice in mark.notices]
