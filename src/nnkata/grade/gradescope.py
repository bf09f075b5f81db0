"""Gradescope: writing an autograder, and what it runs there for each submission."""

import io
import json
import os
import sys
import tempfile
import zipfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from nnkata import files
from nnkata.course import bundle, manifest
from nnkata.course.manifest import Course
from nnkata.course.recording import Recordings
from nnkata.errors import KataError
from nnkata.grade import hidden
from nnkata.grade.assignment import Assignment, tidy
from nnkata.grade.intake import submission
from nnkata.grade.marking import Marker
from nnkata.grade.marks import Mark, Record
from nnkata.judge.verdict import troubled
from nnkata.process.remote import WorkerLost
from nnkata.process.sandbox.sandbox import Policy, Sandbox, require_confinement
from nnkata.render import report
from nnkata.run.folders import DiskEntry

FORMAT = 1
_SECONDS_TO_SPARE = 30
_SCRIPTS = Path(__file__).parent / "autograder"


def write_autograder(
    course: Course, archive: Path, only: list[str], seed: int | None, visibility: str, minutes: int
) -> None:
    if archive.exists():
        raise KataError(
            f"{archive} exists, and may hold cases that graded a class. Give a new name."
        )
    graded = course.select(only)
    course.solutions_folder()  # a handout has no means to draw hidden cases
    recordings = Recordings(course.exercises)
    contents = {path.name: files.read_text(path).encode() for path in _SCRIPTS.iterdir()}
    contents |= {f"course/{k}": v for k, v in bundle.for_grading(course, graded).items()}
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        seed = hidden.choose_seed(folder) if seed is None else seed
        list(hidden.draw(folder, [recordings.current(each.name) for each in graded], seed))
        contents |= {f"hidden/{path.name}": path.read_bytes() for path in folder.iterdir()}
    settings = {"format": FORMAT, "seed": seed, "exercises": [each.name for each in graded]}
    contents["assignment.json"] = json.dumps(settings | {"visibility": visibility}).encode()
    seconds = b"timeout %d" % (minutes * 60 - _SECONDS_TO_SPARE)
    contents["run_autograder"] = contents["run_autograder"].replace(b"timeout 570", seconds)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as file:
        for name, data in contents.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, even when written on Windows, so that modes count
            entry.external_attr = (0o100755 if data.startswith(b"#!") else 0o100644) << 16
            file.writestr(entry, data, zipfile.ZIP_DEFLATED)
    files.write(archive, packed.getvalue())


def run(root: Path) -> None:
    """Grade root/submission, rewriting the results after each exercise in case time runs out."""
    source = root / "source"
    settings = files.read_json(source / "assignment.json", FORMAT)
    assignment = Assignment(
        manifest.load(source / "course"), settings["exercises"], settings["seed"]
    )
    hand_in = submission.read(submission.Submission.of("", DiskEntry(root / "submission")))
    late = "Grading ran out of time before it had finished this exercise. Tell your instructor."
    unreached = {name: Mark.of(troubled(name, late)) for name in assignment.names}

    def publish(record: Record) -> None:
        record = replace(record, marks=unreached | record.marks)
        results = _results(assignment, record, settings.get("visibility", "visible"))
        files.write(root / "results" / "results.json", json.dumps(results).encode())

    with tempfile.TemporaryDirectory() as temporary:
        staging = Path(temporary)
        staging.chmod(0o711)
        marker = Marker(assignment, source / "hidden", _sandbox(source, staging))
        publish(Record("", hand_in))
        for record in marker.marking(Record("", hand_in)):
            publish(record)


def _sandbox(source: Path, staging: Path) -> Sandbox:
    """Another account always confines; Landlock and seccomp add to it where they exist.

    Where that account cannot even read Python, they must do alone.
    """
    policy = Policy(confined=True, secrets=[source], user="nobody")
    if os.geteuid() == 0:
        with suppress(WorkerLost):
            sandbox = Sandbox(policy, staging)
            sandbox.prepare()
            return sandbox
    require_confinement()
    return Sandbox(replace(policy, user=None), staging)


def _results(assignment: Assignment, record: Record, visibility: str) -> dict[str, Any]:
    """The text at the top may show while the tests are hidden, so then it says nothing of them."""
    marks = record.marks
    points = {name: assignment.points(name, mark) for name, mark in marks.items()}
    passed = f"{sum(m.status == 'passed' for m in marks.values())} of {len(marks)} exercises pass."
    opening = [passed, *record.all_notices] if visibility == "visible" else record.notices
    return {
        "score": tidy(sum(points.values())),
        "output": report.printable("\n".join(opening)),
        "output_format": "text",
        "visibility": visibility,
        "stdout_visibility": "hidden",
        "tests": [
            {
                "name": name,
                "score": points[name],
                "max_score": assignment.course.exercises[name].points,
                "status": "passed" if mark.status == "passed" else "failed",
                "output": "\n\n".join([mark.feedback, *mark.notices]),
                "output_format": "text",
                "visibility": visibility,
            }
            for name, mark in marks.items()
        ],
    }


if __name__ == "__main__":
    run(Path(sys.argv[1]))
