"""Putting an answer through cases, and finding which it gets wrong."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from nnkata.answers.outcome import Answers, Outcome
from nnkata.course.cases import Case, RecordedCheck
from nnkata.course.recording import Recording
from nnkata.judge.compare import same


@dataclass(frozen=True)
class Attempt:
    """How an answer did on one check."""

    check: RecordedCheck
    outcomes: list[Outcome]
    form: int  # the right form that it is nearest to
    wrong: list[int]  # the cases that it fails

    @property
    def case(self) -> Case:
        """The failing case to report: the smallest, unless one had to be stopped."""
        return self.check.cases[self._reported]

    @property
    def outcome(self) -> Outcome:
        return self.outcomes[self._reported]

    @property
    def ran_away(self) -> bool:
        return self.outcomes[-1].ran_away

    @property
    def _reported(self) -> int:
        return self.wrong[-1 if self.ran_away else 0]


class Trial:
    """One loading of an answer, and the checks that it has faced since."""

    def __init__(
        self, recording: Recording, answers: Answers, functions: Collection[str] | None = None
    ) -> None:
        self.recording = recording
        self.answers = answers
        self.signatures = {
            name: signature
            for name, signature in recording.signatures.items()
            if functions is None or name in functions
        }
        self.loading = self.reload()
        self.attempts: list[Attempt] = []
        self._ruled_out: set[int] = set()  # forms, since an answer must keep to one throughout

    @property
    def passed(self) -> bool:
        return self.loading.fault is None and not any(each.wrong for each in self.attempts)

    def reload(self) -> Outcome:
        return self.answers.load(self.recording.exercise.name, self.signatures)

    def face(self, checks: Iterable[RecordedCheck]) -> "Trial":
        for check in checks:
            if self.loading.fault or (self.attempts and self.attempts[-1].ran_away):
                break
            self.attempts.append(self._attempt(check))
        return self

    def survives(self, checks: Iterable[RecordedCheck]) -> bool:
        """Face checks only until one fails."""
        return self.passed and all(not self.face([check]).attempts[-1].wrong for check in checks)

    def forms(self, count: int) -> list[int]:
        return [form for form in range(count) if form not in self._ruled_out] or [count - 1]

    def _attempt(self, check: RecordedCheck) -> Attempt:
        outcomes = self.answers.run(check.calls)
        wrong = {form: _wrong(check, outcomes, form) for form in self.forms(check.form_count)}
        best = min(wrong, key=lambda form: len(wrong[form]))
        if not wrong[best]:
            self._ruled_out.update(form for form in wrong if wrong[form])
        return Attempt(check, outcomes, best, wrong[best])


def is_right(outcome: Outcome, case: Case, form: int) -> bool:
    return outcome.fault is None and same(outcome.value, case.expected(form))


def _wrong(check: RecordedCheck, outcomes: list[Outcome], form: int) -> list[int]:
    values = [outcome.value for outcome in outcomes if not outcome.fault]
    if same(values, [case.expected(form) for case in check.cases]):
        return []
    return [
        index
        for index, outcome in enumerate(outcomes)
        if not is_right(outcome, check.cases[index], form)
    ]
