"""Putting an answer through checks, and finding which cases it gets wrong."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from time import monotonic

from nnkata.course import stub
from nnkata.course.cases import Case, RecordedCheck
from nnkata.course.recording import Recording
from nnkata.judge import compare
from nnkata.plain import Plain
from nnkata.run import limits
from nnkata.run.outcome import OUT_OF_TIME, RUNAWAYS, Fault, Outcome, Runner, Task
from nnkata.run.sources import Source


@dataclass(frozen=True)
class CheckResult:
    """How an answer did on one check."""

    check: RecordedCheck
    outcomes: Sequence[Outcome]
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


class Results:
    """A loaded answer, and how it has done on each check so far."""

    def __init__(
        self,
        recording: Recording,
        runner: Runner,
        lent: Mapping[str, Source],
        functions: Collection[str] | None = None,
        to_screen: bool = False,
    ) -> None:
        self.recording = recording.verify()
        self.runner = runner
        self.signatures = {
            name: signature
            for name, signature in recording.signatures.items()
            if functions is None or name in functions
        }
        text = recording.about.stub
        self.task = Task(
            recording.exercise.name, self.signatures, text, recording.drivers, lent, to_screen
        )
        self.arrays = stub.read(text).arrays | dict.fromkeys(recording.drivers, stub.EVERYWHERE)
        self.of_checks: list[CheckResult] = []
        self._ruled_out: set[int] = set()  # forms, since an answer must keep to one throughout
        self._stopped: dict[str, Outcome] = {}  # the functions that ran away
        self._deadline = monotonic() + limits.EXERCISE_SECONDS
        self.loading = self.reload()

    @property
    def passed(self) -> bool:
        return not any(each.wrong for each in self.of_checks)

    def reload(self) -> Outcome:
        self._is_loaded = True
        return self.runner.load(self.task)

    def run(self, checks: Iterable[RecordedCheck]) -> list[CheckResult]:
        new = [self._result(check) for check in checks]
        self.of_checks += new
        return new

    def survives(self, checks: Iterable[RecordedCheck]) -> bool:
        """Run checks only until one fails."""
        return self.passed and all(not self.run([check])[0].wrong for check in checks)

    def forms(self, count: int) -> list[int]:
        return [form for form in range(count) if form not in self._ruled_out] or [count - 1]

    def is_right(self, outcome: Outcome, case: Case, form: int, check: RecordedCheck) -> bool:
        return (
            outcome.fault is None
            and compare.same(outcome.value, case.expected(form))
            and not self.wrong_type(outcome, case, form, check)
        )

    def are_right(self, values: list[Plain], check: RecordedCheck, form: int) -> bool:
        """As `is_right` of every case, but far sooner."""
        expected = [case.expected(form) for case in check.cases]
        arrays = tuple(self.arrays[case.call.function] for case in check.cases)
        return compare.same(values, expected) and not (
            compare.has_list(values, expected, arrays)
            or (check.needs_floats and compare.has_integers(values, expected))
        )

    def wrong_type(self, outcome: Outcome, case: Case, form: int, check: RecordedCheck) -> str:
        """Of a result whose numbers are right."""
        if compare.has_list(outcome.value, case.expected(form), self.arrays[case.call.function]):
            return "list"
        is_whole = check.needs_floats and compare.has_integers(outcome.value, case.expected(form))
        return "integers" if is_whole else ""

    def _result(self, check: RecordedCheck) -> CheckResult:
        outcomes = self._outcomes(check)
        wrong = {form: self._wrong(check, outcomes, form) for form in self.forms(check.form_count)}
        best = min(wrong, key=lambda form: len(wrong[form]))
        if not wrong[best]:
            self._ruled_out.update(form for form in wrong if wrong[form])
        return CheckResult(check, outcomes, best, wrong[best])

    def _outcomes(self, check: RecordedCheck) -> Sequence[Outcome]:
        """A function that ran away fails its other checks untried. The rest are still called."""
        if self.loading.fault:
            return [Outcome(None, self.loading.fault, self.loading.printed)]
        if stopped := [self._stopped[name] for name in check.functions if name in self._stopped]:
            return stopped[:1]
        if monotonic() > self._deadline:
            return [Outcome(fault=Fault(OUT_OF_TIME, RUNAWAYS[OUT_OF_TIME]))]
        if not self._is_loaded and (fault := self.reload().fault):
            return [Outcome(fault=fault)]
        outcomes = self.runner.run(check.calls)
        if outcomes[-1].ran_away:
            if len(check.functions) == 1:
                self._stopped[check.functions[0]] = outcomes[-1]
            self._is_loaded = False
        return outcomes

    def _wrong(self, check: RecordedCheck, outcomes: Sequence[Outcome], form: int) -> list[int]:
        if self.are_right([each.value for each in outcomes if not each.fault], check, form):
            return []
        both = zip(outcomes, check.cases, strict=False)
        return [n for n, each in enumerate(both) if not self.is_right(*each, form, check)]
