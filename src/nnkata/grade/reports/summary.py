"""The class summary: what changed, what to teach again, and what needs the instructor's eye."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from nnkata.grade.adjustments import TOTAL
from nnkata.grade.reports.escaping import markdown
from nnkata.grade.rows import Row

_MISTAKES_SHOWN = 3
_BENEATH = " (beneath your adjustment, which still stands)"

Shown = dict[str, float | None]


class Summary:
    def __init__(self, title: str, notices: list[str], before: dict[str, Shown]) -> None:
        """`before` has each learner's scores as the gradebook showed them last time."""
        self.title, self.notices = title, list(notices)
        self.shown: dict[str, Shown] = {}
        self.statuses: dict[str, Counter[str]] = defaultdict(Counter)
        self._before = before
        self._mistakes: dict[str, Counter[str]] = defaultdict(Counter)
        self._blocked: dict[str, Counter[str]] = defaultdict(Counter)
        self._sentences: dict[tuple[str, str], str] = {}  # the first for each cause

    def add(self, row: Row) -> None:
        beneath = {f"{name or 'total'}{_BENEATH}": row.judged[name] for name in row.set_by_hand}
        self.shown[row.record.name] = row.shown | beneath
        self.notices += [f"{row.record.name}: {notice}" for notice in row.record.all_notices]
        for name, mark in row.record.marks.items():
            self.statuses[name][mark.status] += 1
            if mark.blocked_by:
                self._blocked[name][mark.blocked_by] += 1
            elif mark.mistake:
                sentence = self._sentences.setdefault(
                    (name, mark.cause or mark.mistake), mark.mistake
                )
                self._mistakes[name][sentence] += 1

    def changes(self) -> Iterator[str]:
        for learner, now in self.shown.items() if self._before else ():
            if (before := self._before.get(learner)) is None:
                yield f"{learner}: added, with {_score(now, TOTAL)}"
            elif names := _changed(before, now):
                each = (f"{n or 'total'} {_score(before, n)} -> {_score(now, n)}" for n in names)
                yield f"{learner}: {', '.join(each)}"
        for learner in [name for name in self._before if name not in self.shown]:
            yield f"{learner}: removed, from {_score(self._before[learner], TOTAL)}"

    def as_markdown(self) -> str:
        lines = [f"# {markdown(self.title)}", "", f"Submissions: {len(self.shown)}", ""]
        lines += ["| exercise | pass rate | passed | failed | to do |", "| --- |" + " ---: |" * 4]
        for name, counts in self.statuses.items():
            numbers = " | ".join(str(counts[status]) for status in ("passed", "failed", "todo"))
            lines.append(f"| {name} | {counts['passed'] / len(self.shown):.0%} | {numbers} |")
        lines += _section("## Marks that changed", list(self.changes()))
        if self._mistakes or self._blocked:
            lines += ["", "## Commonest mistakes"]
        for name in self.statuses:
            common = self._mistakes.get(name, Counter()).most_common(_MISTAKES_SHOWN)
            items = [f"{count} x {mistake}" for mistake, count in common]
            items += [
                f"{count} held up by {other}, and not counted as a mistake here"
                for other, count in self._blocked.get(name, Counter()).most_common()
            ]
            lines += _section(f"### {name}", items)
        return "\n".join(lines + _section("## For your eye", self.notices)) + "\n"


def _changed(before: Shown, now: Shown) -> list[str]:
    names = [*now, *(name for name in before if name not in now)]
    names = [n for n in names if not n.endswith(_BENEATH) or (n in before and n in now)]
    return [name for name in names if _score(before, name) != _score(now, name)]


def _section(heading: str, items: list[str]) -> list[str]:
    return ["", heading, "", *(f"- {markdown(item)}" for item in items)] if items else []


def _score(shown: Shown, name: str) -> str:
    return "no mark" if shown.get(name) is None else f"{shown[name]:g}"
