"""adjustments.csv: the instructor's own scores and comments, which the grader only ever reads."""

import re
import unicodedata
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from nnkata import files
from nnkata.course.manifest import bare_name
from nnkata.errors import KataError, suggestion
from nnkata.grade import tables
from nnkata.grade.assignment import Assignment, tidy

FILE = "adjustments.csv"
TOTAL = ""  # in place of an exercise
_COLUMNS = ["learner", "exercise", "score", "comment"]


class Adjustment(NamedTuple):
    score: float | None
    comment: str


Adjustments = dict[str, dict[str, Adjustment]]  # by learner, then by exercise or TOTAL


def offer(out: Path) -> None:
    """An empty one to fill in. With a BOM, Excel saves it as UTF-8 again."""
    if not (out / FILE).exists():
        (out / FILE).write_text(",".join(_COLUMNS) + "\n", encoding="utf-8-sig")


def read(out: Path, assignment: Assignment, learners: Collection[str]) -> Adjustments:
    """Every row that is wrong is named, and nothing is graded until all are right."""
    where = files.shown(out / FILE)
    text = files.read_text(out / FILE) if (out / FILE).exists() else ""
    if not text.strip():
        return {}
    header = re.search(r"(?im)^.*\blearner\b.*\bscore\b.*$|^.*\bscore\b.*\blearner\b.*$", text)
    rows = tables.rows(text, tables.delimiter(header[0] if header else ""), where)
    # Numbers puts the table's name above it.
    top = next((row for row in rows if {*_COLUMNS[:3]} <= {*map(_folded, row.cells)}), None)
    if top is None:
        raise KataError(f"{where} must begin with the headings {', '.join(_COLUMNS)}.")
    columns = [_folded(cell) for cell in top.cells]
    found: Adjustments = {}
    problems = []
    for row in rows[top.number :]:
        try:
            if any(cell.strip() for cell in row.cells):
                _add(found, _by_column(row.cells, columns), assignment, learners)
        except KataError as error:
            problems.append(f"{where}, row {row.number}: {error}")
    if problems:
        raise KataError("\n".join([*problems, "Nothing was graded or changed."]))
    return found


def learner_named(word: str, learners: Collection[str]) -> str:
    """Whatever a spreadsheet has done to its case, its accents or its leading zeros."""
    if word in learners:
        return word
    alike = [name for name in learners if _folded(name) == _folded(word)]
    if len(alike) != 1:
        by_folded = {_folded(name): name for name in learners}
        advice = suggestion(_folded(word), by_folded, by_folded.__getitem__)
        raise KataError(f"there is no learner called {word!r}.{advice}")
    return alike[0]


def _folded(text: str) -> str:
    words = " ".join(unicodedata.normalize("NFKC", text).casefold().split()).removeprefix("'")
    return words.lstrip("0") if words.isdecimal() else words


def _by_column(cells: list[str], columns: list[str]) -> dict[str, str]:
    if any(cell.strip() for cell in cells[len(columns) :]):
        raise KataError("it has more cells than there are headings. Put a comma's cell in quotes.")
    return dict.fromkeys(_COLUMNS, "") | dict(zip(columns, map(str.strip, cells), strict=False))


def _add(
    found: Adjustments, row: dict[str, str], assignment: Assignment, learners: Collection[str]
) -> None:
    learner, exercise = learner_named(row["learner"], learners), bare_name(row["exercise"])
    if exercise not in assignment.names and exercise not in (TOTAL, "total"):
        advice = suggestion(exercise, [*assignment.names, "total"])
        raise KataError(f"this assignment has no exercise called {row['exercise']!r}.{advice}")
    if exercise in assignment.names:
        most = assignment.course.exercises[exercise].points
    else:
        exercise, most = TOTAL, assignment.max_score
    score = tables.number(row["score"])
    if row["score"] and (score is None or score > most):
        raise KataError(f"the score must be a number from 0 to {most:g}, not {row['score']!r}.")
    if score is not None and row["comment"].isdecimal():
        raise KataError(f"is the score {row['score']},{row['comment']}? Then put it in quotes.")
    before = found.setdefault(learner, {}).get(exercise, Adjustment(None, ""))
    if score is not None and before.score not in (None, score):
        raise KataError(
            f"an earlier row gives {learner} another score for {exercise or 'the total'}."
        )
    comment = "\n".join(filter(None, [before.comment, row["comment"]]))
    found[learner][exercise] = Adjustment(before.score if score is None else tidy(score), comment)
