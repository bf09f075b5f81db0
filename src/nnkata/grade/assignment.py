"""An assignment: which of a course's exercises are graded, and on what scale."""

from dataclasses import dataclass

from nnkata.course.manifest import Course
from nnkata.grade.marks import Mark


@dataclass(frozen=True)
class Assignment:
    course: Course
    names: list[str]
    seed: int  # of the hidden cases
    title: str = ""
    out_of: float | None = None  # without it, the total is in points

    @property
    def max_points(self) -> float:
        return tidy(sum(self.course.exercises[name].points for name in self.names))

    @property
    def max_score(self) -> float:
        return self.max_points if self.out_of is None else tidy(self.out_of)

    def points(self, name: str, mark: Mark) -> float:
        if mark.points is not None:
            return mark.points
        share = mark.share if self.course.partial_credit else mark.status == "passed"
        return tidy(self.course.exercises[name].points * share)

    def score(self, points: float) -> float:
        return tidy(points * self.max_score / self.max_points if self.max_points else 0)


def tidy(number: float) -> float:
    """As a gradebook shows it: 3 rather than 3.0, and no more than four places."""
    number = round(number, 4)
    return int(number) if number == int(number) else number
