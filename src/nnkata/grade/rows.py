"""A learner's row in the gradebook: their marks as points, with the instructor's adjustments."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from nnkata.grade.adjustments import TOTAL, Adjustment
from nnkata.grade.assignment import Assignment, tidy
from nnkata.grade.marks import Record
from nnkata.render import report


@dataclass
class Row:
    assignment: Assignment
    record: Record
    adjustments: dict[str, Adjustment]

    @cached_property
    def judged(self) -> dict[str, float]:
        """By exercise in points, and for TOTAL on the assignment's scale, before its adjustment."""
        marks = self.record.marks
        points = {name: self.assignment.points(name, marks[name]) for name in self.assignment.names}
        total = sum(self._adjusted(name, each) for name, each in points.items())
        return points | {TOTAL: self.assignment.score(total)}

    @cached_property
    def scores(self) -> dict[str, float]:
        return {name: self._adjusted(name, each) for name, each in self.judged.items()}

    @cached_property
    def shown(self) -> dict[str, float | None]:
        """The grader's own trouble is no mark, and so neither is a total that it has a part in."""
        unmarked = {name for name, mark in self.record.marks.items() if mark.status == "error"}
        unmarked -= self.set_by_hand
        unmarked |= {TOTAL} - self.set_by_hand if unmarked else set()
        return {name: None if name in unmarked else each for name, each in self.scores.items()}

    @property
    def points(self) -> float:
        return tidy(sum(self.scores[name] for name in self.assignment.names))

    @property
    def standing(self) -> str:
        total = self.shown[TOTAL]
        return "no mark yet" if total is None else f"{total:g} of {self.assignment.max_score:g}"

    @cached_property
    def feedback(self) -> str:
        """All but its first line, which says whose it is."""
        paragraphs = [*self._remark(TOTAL), *self.record.all_notices]
        for name in self.assignment.names:
            paragraphs += [self.record.marks[name].feedback, *self._remark(name)]
        return report.printable("\n\n".join(paragraphs)) + "\n"

    def remarks(self) -> Iterator[str]:
        for name, (score, comment) in self.adjustments.items():
            change = "" if score is None else f" {self.judged[name]:g} -> {score:g}"
            yield f"{name or 'total'}{change}{': ' * bool(comment)}{comment}"

    @property
    def set_by_hand(self) -> set[str]:
        return {name for name, each in self.adjustments.items() if each.score is not None}

    def _adjusted(self, name: str, judged: float) -> float:
        score = self.adjustments[name].score if name in self.adjustments else None
        return judged if score is None else score

    def _remark(self, name: str) -> list[str]:
        if name not in self.adjustments:
            return []
        (score, comment), what = self.adjustments[name], name or "the total"
        if score is None:
            opening = f"Your instructor's comment on {what}"
        else:
            opening = f"Your instructor set {what} to {score:g}, from {self.judged[name]:g}"
        return [f"{opening}:\n{textwrap.indent(comment, '  ')}" if comment else f"{opening}."]
