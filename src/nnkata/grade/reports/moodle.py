"""Filling in the instructor's own Moodle worksheet, whose headings may be in any language."""

import csv
import html
import io
import re
import unicodedata
from typing import NamedTuple

from nnkata.errors import KataError
from nnkata.grade import tables
from nnkata.grade.adjustments import TOTAL
from nnkata.grade.rows import Row


class _Filling(NamedTuple):
    grade: str
    comment: str


class Worksheet:
    """Its columns are known by their order and their cells.

    The identifier is first. The grade stands just before the maximum, which is the same number in
    every row. The comments are last, if that plugin is on.
    """

    def __init__(self, text: str, where: str) -> None:
        self._delimiter = tables.delimiter(text.partition("\n")[0])
        self._rows = tables.rows(text, self._delimiter, where)
        self._header = self._rows[0].cells if self._rows else []
        people = [row for row in self._rows[1:] if any(row.cells)]
        ids = [re.search(r"\D(\d+)\s*$", row.cells[0]) for row in people]
        if not people or not all(ids) or any(len(row.cells) != len(self._header) for row in people):
            raise KataError(
                f"{where} is not Moodle's grading worksheet, whose rows each begin with an "
                "identifier such as Participant 123. Download it from the assignment again."
            )
        maxima = [n for n in range(2, len(self._header)) if _is_maximum(people, n)]
        if not maxima:
            raise KataError(
                f"{where} has no maximum grade. The assignment must use points, not a scale."
            )
        self._grade, self._maximum = maxima[-1] - 1, people[0].cells[maxima[-1]]
        self._by_id = {found[1]: row for found, row in zip(ids, people, strict=True) if found}
        self._by_name: dict[str, list[tuple[int, tables.Row]]] = {}
        for row in people:
            for column, cell in enumerate(row.cells[1 : self._grade], start=1):
                self._by_name.setdefault(_letters(cell), []).append((column, row))
        self._has_comments = self._ends_in_comments(people)
        self._filled: dict[int, _Filling] = {}

    def rows_of(self, name: str, moodle_id: str) -> list[tables.Row]:
        """A group's folder has the group's id, which may by chance be some participant's too."""
        own = self._by_id.get(moodle_id)
        named = self._by_name.get(_letters(name.removesuffix(f"_{moodle_id}")) or "_", [])
        members = [row for column, row in named if column > 1]
        if own and (not members or (1, own) in named):
            return [own]
        return members or ([row for _, row in named] if len(named) == 1 and not moodle_id else [])

    def add(self, row: Row) -> bool:
        """Return whether the sheet has a row for this learner."""
        found, total = self.rows_of(row.record.name, row.record.address.moodle_id), row.shown[TOTAL]
        if total is not None:
            most, assignment = tables.number(self._maximum) or 0, row.assignment
            places = max(2, len(re.split(r"[.,]", self._maximum + ".")[1]))
            grade = f"{total * most / (assignment.max_score or 1):.{places}f}"
            comment = html.escape(f"{assignment.title}: {row.standing}\n\n{row.feedback}")
            grade = grade.replace(".", ",") if "," in self._maximum else grade
            self._filled |= {
                each.number: _Filling(grade, f"<pre>{comment}</pre>") for each in found
            }
            self._opening = rf"(?:<pre>)?{re.escape(html.escape(assignment.title))}: [\d.]+ of "
        return bool(found)

    def text(self) -> str:
        out = io.StringIO(newline="")
        ending = "\r\n" if self._rows[0].text.endswith("\r\n") else "\n"
        writer = csv.writer(out, delimiter=self._delimiter, lineterminator=ending)
        for number, old, text in self._rows:
            if filling := self._filled.get(number):
                cells = [*old[: self._grade], filling.grade, *old[self._grade + 1 :]]
                if (
                    self._has_comments
                ):  # the instructor's own words stay, and an earlier report goes
                    cells[-1] = re.split(self._opening, cells[-1])[0] + filling.comment
                writer.writerow(cells)
            else:
                out.write(text)
        return out.getvalue()

    def _ends_in_comments(self, people: list[tables.Row]) -> bool:
        """Or else in the second of two dates, whose headings begin alike."""
        *others, last = self._header[self._grade + 2 :] or [""]
        is_twin = any(each.startswith(last[: len(last) // 3 + 1]) for each in others)
        is_date = last.endswith((")", "\uff09")) or any(row.cells[-1] == "-" for row in people)
        return len(others) >= 3 and not (is_twin or is_date)


def _is_maximum(people: list[tables.Row], column: int) -> bool:
    grades = [row.cells[column - 1] for row in people if row.cells[column - 1].strip(" -")]
    maxima = {tables.number(row.cells[column]) for row in people}
    return len(maxima) == 1 and all(maxima) and None not in map(tables.number, grades)


def _letters(name: str) -> str:
    """Moodle changes the spaces and punctuation in a folder's name."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFC", name).casefold())
