"""What a results folder remembers, in .records/: its assignment, and each learner's record.

A record's file is named after its content, and counts only once the index names it. So a run that
is interrupted changes nothing.
"""

import csv
import gzip
import json
import re
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from nnkata import files
from nnkata.course.recording import DAMAGE
from nnkata.errors import KataError
from nnkata.grade.intake.platforms import Address
from nnkata.grade.intake.submission import HandIn
from nnkata.grade.marks import Mark, Record
from nnkata.grade.reports import gradebook
from nnkata.run.sources import Cell, Source

FORMAT = 1


@dataclass
class Learner:
    record: str = ""  # empty for one who was removed
    hand_in: str = ""  # its digest
    basis: str = ""  # of the assignment, if every mark follows from that
    replaced: list[str] = field(default_factory=list)  # the digests of earlier hand-ins
    id: str = ""  # on Canvas or Moodle
    shown: dict[str, float | None] = field(default_factory=dict)  # in the gradebook, last time


@dataclass
class Index:
    course: str = ""
    names: list[str] = field(default_factory=list)
    title: str = ""
    out_of: float | None = None
    seed: int | None = None
    worksheet: str = ""
    notices: list[str] = field(default_factory=list)  # about the class as a whole
    learners: dict[str, Learner] = field(default_factory=dict)


class Records:
    def __init__(self, out: Path) -> None:
        self._out, self._folder = out, out / ".records"
        self._unsaved: dict[str, Record] = {}
        grades, index = out / "grades.json", self._folder / "index.json"
        if grades.exists():
            with grades.open("rb") as file:
                if found := re.search(rb'"format": *(\d+)', file.read(100)):
                    files.refuse_newer(int(found[1]), gradebook.FORMAT, grades)
        if index.exists():
            stored = files.read_json(index, FORMAT)
            learners = {name: Learner(**each) for name, each in stored["learners"].items()}
            self.index = Index(**stored["assignment"], learners=learners)
        else:
            self.index = self._from_gradebook(grades) if grades.exists() else Index()

    def load(self, learner: Learner) -> Record:
        if learner.record in self._unsaved:
            return self._unsaved[learner.record]
        path = self._folder / learner.record
        try:
            return _record(**json.loads(gzip.decompress(path.read_bytes())))
        except DAMAGE:
            raise KataError(
                f"{files.shown(path)} is damaged or missing. Restore it; or delete "
                f"{files.shown(self._folder)}, and grade every hand-in again."
            ) from None

    def store(self, record: Record) -> str:
        data = json.dumps(record, default=vars).encode()
        name = f"{files.digest(data)}.json.gz"
        files.write(self._folder / name, gzip.compress(data, compresslevel=1))
        return name

    def commit(self) -> None:
        for learner in self.index.learners.values():
            if learner.record in self._unsaved:
                learner.record = self.store(self._unsaved[learner.record])
        assignment = asdict(self.index)
        stored = {
            "format": FORMAT,
            "learners": assignment.pop("learners"),
            "assignment": assignment,
        }
        files.write(self._folder / "index.json", json.dumps(stored).encode())
        used = {learner.record for learner in self.index.learners.values()}
        for path in self._folder.glob("*.json.gz"):
            if path.name not in used:
                path.unlink()

    def _from_gradebook(self, path: Path) -> Index:
        """Release 0.1.0 kept no records. The marks stand, though not the code behind them."""
        grades = files.read_json(path, gradebook.FORMAT)
        title, ids = "", {}
        if (self._out / "canvas.csv").exists():
            header, _, *rows = csv.reader(files.read_text(self._out / "canvas.csv").splitlines())
            title, ids = header[-1], {f"{r[0].lstrip(chr(39))}_{r[1]}": r[1] for r in rows if r[1:]}
        index = Index("", [], grades.get("title", title), grades.get("out_of"), grades["seed"])
        for name, row in grades["submissions"].items():
            index.names = list(row["exercises"])
            marks = {exercise: _old_mark(each) for exercise, each in row["exercises"].items()}
            address = Address(canvas_id=ids.get(name, ""))
            self._unsaved[name] = Record(name, None, address, marks, row["notices"])
            shown = {exercise: each["score"] for exercise, each in row["exercises"].items()}
            index.learners[name] = Learner(name, id=address.id, shown=shown | {"": row["score"]})
        return index


def digest(hand_in: HandIn) -> str:
    return files.digest(json.dumps(vars(hand_in)).encode())


def _old_mark(stored: dict[str, Any]) -> Mark:
    status, points = stored["status"], stored.get("judged_score", stored["score"])
    kept = {key: stored[key] for key in ("feedback", "mistake", "blocked_by")}
    return Mark(status, float(status == "passed"), points=points, **kept)


def _record(hand_in: Any, address: Any, marks: Any, **rest: Any) -> Record:
    if hand_in:
        sources = [
            Source(path, tuple(Cell(*each) for each in cells), *others)
            for path, cells, *others in hand_in.pop("sources")
        ]
        hand_in = HandIn(sources, **hand_in)
    marks = {name: Mark(**each) for name, each in marks.items()}
    return Record(hand_in=hand_in, address=Address(*address), marks=marks, **rest)
