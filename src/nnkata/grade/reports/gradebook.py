"""grades.csv, grades.json and each learner's feedback, written a row at a time."""

import csv
import json
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Any

from nnkata.grade.adjustments import TOTAL
from nnkata.grade.assignment import Assignment
from nnkata.grade.reports import escaping
from nnkata.grade.rows import Row
from nnkata.render.report import printable

FORMAT = 1


class Gradebook:
    def __init__(
        self, folder: Path, assignment: Assignment, notices: list[str], stack: ExitStack
    ) -> None:
        self._folder, self._assignment, self._stack = folder, assignment, stack
        (folder / "feedback").mkdir()
        self._json, self._comma = self._opened("grades.json", "utf-8"), ""
        head = {"format": FORMAT, "seed": assignment.seed, "title": assignment.title}
        head |= {"out_of": assignment.out_of, "course": assignment.course.title, "notices": notices}
        self._json.write(f'{json.dumps(head)[:-1]}, "submissions": {{')
        # Excel takes a file for UTF-8 only if it has a BOM.
        self._csv = csv.writer(
            self._opened("grades.csv", "utf-8-sig"), quoting=csv.QUOTE_NONNUMERIC
        )
        self._csv.writerow(
            ["learner", "score", "max_score", *assignment.names, "notices", "adjustments"]
        )
        self._canvas: Any = None
        self._without_id: list[str] = []

    def add(self, row: Row, file_name: str) -> None:
        record, total = row.record, "" if row.shown[TOTAL] is None else row.shown[TOTAL]
        feedback = f"feedback/{file_name}.txt"
        opening = printable(f"{record.name}: {row.standing}")
        (self._folder / feedback).write_text(f"{opening}\n\n{row.feedback}", encoding="utf-8")
        self._json.write(
            f"{self._comma}\n{json.dumps(record.name)}: {json.dumps(_entry(row, feedback))}"
        )
        self._comma = ","
        cells = ["error" if row.shown[n] is None else row.shown[n] for n in self._assignment.names]
        texts = [
            escaping.cell(" ".join(record.all_notices)),
            escaping.cell("; ".join(row.remarks())),
        ]
        self._csv.writerow(
            [escaping.cell(record.name), total, self._assignment.max_score, *cells, *texts]
        )
        if record.address.canvas_id:
            student = escaping.cell(record.name.removesuffix(f"_{record.address.canvas_id}"))
            self._canvas = self._canvas or self._start_canvas()
            self._canvas.writerow([student, record.address.canvas_id, "", total])
        else:
            self._without_id.append(record.name)

    @property
    def not_on_canvas(self) -> list[str]:
        return self._without_id if self._canvas else []

    def finish(self) -> None:
        self._json.write("\n}}\n")

    def _start_canvas(self) -> Any:
        writer = csv.writer(self._opened("canvas.csv", "utf-8"))
        writer.writerow(["Student", "ID", "Section", self._assignment.title])
        writer.writerow(["Points Possible", "", "", self._assignment.max_score])
        return writer

    def _opened(self, name: str, encoding: str) -> IO[str]:
        file = (self._folder / name).open("w", -1, encoding, "backslashreplace", newline="")
        return self._stack.enter_context(file)


def _entry(row: Row, feedback_file: str) -> dict[str, Any]:
    def scored(name: str) -> dict[str, Any]:
        if name not in row.adjustments:
            return {"score": row.scores[name]}
        comment = row.adjustments[name].comment
        return {"score": row.scores[name], "judged_score": row.judged[name], "comment": comment}

    told = ("mistake", "cause", "suspect_line", "blocked_by", "lent", "file", "feedback")
    return scored(TOTAL) | {
        "max_score": row.assignment.max_score,
        "points": row.points,
        "max_points": row.assignment.max_points,
        "feedback_file": feedback_file,
        "notices": row.record.all_notices,
        "exercises": {
            name: {"status": mark.status, **scored(name), **{k: getattr(mark, k) for k in told}}
            for name, mark in row.record.marks.items()
        },
    }
