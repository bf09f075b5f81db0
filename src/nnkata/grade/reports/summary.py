"""The class summary: what to teach again, and what needs the instructor's eye."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from nnkata.grade.marking import Marks
from nnkata.grade.reports.escaping import markdown

_MISTAKES_SHOWN = 3


@dataclass
class Summary:
    notices: list[str]
    learners: int = 0
    statuses: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    mistakes: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    blocked: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    sentences: dict[tuple[str, str], str] = field(default_factory=dict)  # the first for each cause

    def add(self, name: str, marks: Marks) -> None:
        self.learners += 1
        self.notices += [f"{name}: {notice}" for notice in marks.notices]
        for verdict in marks.verdicts:
            self.statuses[verdict.exercise][verdict.status] += 1
            if verdict.blocked_by:
                self.blocked[verdict.exercise][verdict.blocked_by] += 1
            elif found := verdict.diagnosis:
                key = verdict.exercise, found.id if found.is_cause else found.text
                self.mistakes[verdict.exercise][self.sentences.setdefault(key, found.text)] += 1

    def as_markdown(self) -> str:
        lines = ["# Class summary", "", f"Submissions: {self.learners}", ""]
        lines += ["| exercise | pass rate | passed | failed | to do |", "| --- |" + " ---: |" * 4]
        for name, counts in self.statuses.items():
            rate = counts["passed"] / self.learners
            numbers = " | ".join(str(counts[status]) for status in ("passed", "failed", "todo"))
            lines.append(f"| {name} | {rate:.0%} | {numbers} |")
        if self.mistakes or self.blocked:
            lines += ["", "## Commonest mistakes"]
        for name in self.statuses:
            common = self.mistakes.get(name, Counter()).most_common(_MISTAKES_SHOWN)
            items = [f"- {count} x {markdown(mistake)}" for mistake, count in common]
            items += [
                f"- {count} held up by {other}, and not counted as a mistake here"
                for other, count in self.blocked.get(name, Counter()).most_common()
            ]
            lines += ["", f"### {name}", "", *items] if items else []
        if self.notices:
            lines += ["", "## For your eye", ""]
            lines += [f"- {markdown(notice)}" for notice in self.notices]
        return "\n".join(lines) + "\n"
