"""Writing the results: in a draft folder as they come, and into place only when all are in."""

import csv
import json
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path
from typing import IO, Any

from nnkata import files
from nnkata.grade.intake.roster import Roster
from nnkata.grade.intake.submission import Submission
from nnkata.grade.marking import Assignment, Marks
from nnkata.grade.reports import escaping
from nnkata.grade.reports.summary import Summary
from nnkata.render import report

FORMAT = 1
_RESULTS = ("feedback", "summary.md", "canvas.csv", "grades.csv", "grades.json")


class Gradebook:
    def __init__(
        self, draft: Path, assignment: Assignment, roster: Roster, seed: int, stack: ExitStack
    ) -> None:
        def opened(name: str, encoding: str) -> IO[str]:
            path = draft / name
            return stack.enter_context(path.open("w", -1, encoding, "backslashreplace", newline=""))

        self.summary = Summary(list(roster.notices))
        self.replaced: Path | None = None  # where the results before these have gone
        self._assignment = assignment
        self._feedback = draft / "feedback"
        self._feedback.mkdir()
        self._file_names: set[str] = set()
        self._json = opened("grades.json", "utf-8")
        head = json.dumps({"format": FORMAT, "seed": seed, "notices": roster.notices})
        self._json.write(f'{head[:-1]}, "submissions": {{')
        # Excel takes a file for UTF-8 only if it has a BOM.
        self._csv = csv.writer(opened("grades.csv", "utf-8-sig"), quoting=csv.QUOTE_NONNUMERIC)
        self._csv.writerow(["learner", "score", "max_score", *assignment.names, "notices"])
        self._canvas: Any = None
        if any(each.canvas_id for each in roster.submissions):
            self._canvas = csv.writer(opened("canvas.csv", "utf-8"))
            self._canvas.writerow(["Student", "ID", "Section", assignment.course.title])
            self._canvas.writerow(["Points Possible", "", "", assignment.max_score])

    def add(self, handed_in: Submission, marks: Marks) -> None:
        name, out_of = handed_in.name, self._assignment.max_score
        scores = [self._assignment.score(verdict) for verdict in marks.verdicts]
        total = self._assignment.total(marks.verdicts)
        reports = [report.text(verdict) for verdict in marks.verdicts]
        exercises = {
            verdict.exercise: {
                "status": verdict.status,
                "score": score,
                "mistake": verdict.diagnosis and verdict.diagnosis.text,
                "cause": verdict.cause,
                "blocked_by": verdict.blocked_by,
                "lent": verdict.lent,
                "file": report.place(verdict.place._replace(line=0)) or None,
                "feedback": text,
            }
            for verdict, score, text in zip(marks.verdicts, scores, reports, strict=True)
        }
        path = self._feedback_file(name)
        entry = {"score": total, "max_score": out_of, "feedback_file": f"feedback/{path.name}"}
        entry |= {"notices": marks.notices, "exercises": exercises}
        comma = "," if self.summary.learners else ""
        self._json.write(f"{comma}\n{json.dumps(name)}: {json.dumps(entry)}")
        notices = escaping.cell(" ".join(marks.notices))
        # The grader's own trouble is no mark, so neither is a total that it has a part in.
        cells = ["error" if v.trouble else s for v, s in zip(marks.verdicts, scores, strict=True)]
        mark = "" if "error" in cells else total
        self._csv.writerow([escaping.cell(name), mark, out_of, *cells, notices])
        if handed_in.canvas_id:
            student = escaping.cell(name.rpartition("_")[0])
            self._canvas.writerow([student, handed_in.canvas_id, "", mark])
        opening = map(report.printable, [f"{name}: {total:g} of {out_of:g}", *marks.notices])
        path.write_text("\n\n".join([*opening, *reports]) + "\n", encoding="utf-8")
        self.summary.add(name, marks)

    def finish(self) -> None:
        self._json.write("\n}}\n")
        (self._feedback.parent / "summary.md").write_text(self.summary.as_markdown(), "utf-8")

    def _feedback_file(self, name: str) -> Path:
        stem = escaping.file_name(name)
        spellings = (f"{stem} ({number})" if number > 1 else stem for number in count(1))
        stem = next(each for each in spellings if each.casefold() not in self._file_names)
        self._file_names.add(stem.casefold())
        return self._feedback / f"{stem}.txt"


def read(out: Path) -> dict[str, Any]:
    """The results that are in `out` already, if any are."""
    return files.read_json(out / "grades.json", FORMAT) if (out / "grades.json").exists() else {}


@contextmanager
def writing(out: Path, assignment: Assignment, roster: Roster, seed: int) -> Iterator[Gradebook]:
    """Results that are in `out` already move to earlier/, since they may have been edited."""
    with tempfile.TemporaryDirectory(prefix=".draft-", dir=out) as folder:
        draft = Path(folder)
        with ExitStack() as stack:
            gradebook = Gradebook(draft, assignment, roster, seed, stack)
            yield gradebook
            gradebook.finish()
        if old := [name for name in _RESULTS if (out / name).exists()]:
            earlier = next(p for n in count(1) if not (p := out / "earlier" / str(n)).exists())
            earlier.mkdir(parents=True)
            gradebook.replaced = earlier
            for name in old:
                (out / name).rename(earlier / name)
        for name in _RESULTS:
            if (draft / name).exists():
                (draft / name).rename(out / name)
