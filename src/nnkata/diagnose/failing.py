"""A failing check, as the rules look at it."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from nnkata.course.cases import Case
from nnkata.diagnose import snippets
from nnkata.diagnose.snippets import Snippet
from nnkata.diagnose.values import Sample
from nnkata.judge import compare
from nnkata.judge.results import CheckResult, Results
from nnkata.plain import Plain
from nnkata.run.collect import Work
from nnkata.run.outcome import Outcome

LONGEST = 40  # words, which no sentence reaches

Parts = list[tuple[Plain, Plain]]  # each of a function's results beside TensorFlow's


@dataclass
class Failing:
    work: Work
    results: Results
    result: CheckResult
    alone: Outcome  # of the reported case, on the answer freshly loaded

    @property
    def value(self) -> Plain:
        return self.result.outcome.value

    @property
    def expected(self) -> Plain:
        return self.result.case.expected(self.result.form)

    @property
    def names(self) -> list[str]:
        return self.results.signatures[self.result.case.call.function].results

    @cached_property
    def parts(self) -> Parts:
        return compare.results(self.value, self.expected, bool(self.names))

    @cached_property
    def wrong(self) -> list[int]:
        return [index for index, both in enumerate(self.parts) if not compare.same(*both)]

    @property
    def index(self) -> int:
        """The first wrong result: later ones often only inherit its fault."""
        return self.wrong[0]

    @property
    def subject(self) -> str:
        """A plural, such as grads, would not go with "is"."""
        name = self.names[self.index] if self.names else "result"
        return (
            f"result {name}" if name.endswith("s") and not name.endswith(("ss", "bias")) else name
        )

    @cached_property
    def snippets(self) -> list[Snippet]:
        return snippets.of(
            self.work, self.results.recording, self.result.case.call, self.alone.lines
        )

    @cached_property
    def pair(self) -> compare.Pair:
        """The first array of that result that is wrong."""
        return next(p for p in compare.pairs(*self.parts[self.index]) if not compare.agrees(p))

    @cached_property
    def by_case(self) -> list[tuple[Case, Parts]]:
        """The results of the reported function, where they are built as they should be."""
        found, result = [], self.result
        for case, outcome in zip(result.check.cases, result.outcomes, strict=False):
            if case.call.function == result.case.call.function and not outcome.fault:
                with suppress(compare.Misfit):
                    expected = case.expected(result.form)
                    found.append((case, compare.results(outcome.value, expected, bool(self.names))))
        return found

    def samples(self, right_shape: bool) -> list[Sample]:
        """That result's arrays, across the cases of the check."""
        samples = []
        for case, parts in self.by_case:
            with suppress(compare.Misfit):
                samples += [Sample(*pair, case) for pair in compare.pairs(*parts[self.index])]
        return [each for each in samples if (each.got.shape == each.expected.shape) == right_shape]

    def noted(self, symptom: str) -> str:
        """With the check's own note, if a sentence has room for both."""
        both = f"{symptom} {self.result.check.note}".strip()
        return both if len(both.split()) < LONGEST else symptom
