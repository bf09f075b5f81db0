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
from nnkata.grade.intake import submission
from nnkata.grade.marking import Assignment, Marker
from nnkata.judge.verdict import Verdict, troubled
from nnkata.process.remote import WorkerLost
from nnkata.process.sandbox.sandbox import Policy, Sandbox, require_confinement
from nnkata.render import report
from nnkata.run.folders import DiskEntry

FORMAT = 1
_SCRIPTS = Path(__file__).parent / "autograder"


def write_autograder(course: Course, archive: Path, only: list[str], seed: int | None) -> None:
    if archive.exists():
        raise KataError(
            f"{archive} exists, and may hold cases that graded a class. Give a new name."
        )
    graded = course.select(only)
    recordings = Recordings(course.exercises)
    contents = {path.name: files.read_text(path).encode() for path in _SCRIPTS.iterdir()}
    contents |= {f"course/{k}": v for k, v in bundle.for_grading(course, graded).items()}
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        seed = hidden.choose_seed(folder) if seed is None else seed
        for exercise in graded:
            hidden.ensure(folder, recordings.current(exercise.name), seed)
        contents |= {f"hidden/{path.name}": path.read_bytes() for path in folder.iterdir()}
    settings = {"format": FORMAT, "seed": seed, "exercises": [each.name for each in graded]}
    contents["assignment.json"] = json.dumps(settings).encode()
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
    names = files.read_json(source / "assignment.json", FORMAT)["exercises"]
    with tempfile.TemporaryDirectory() as temporary:
        staging = Path(temporary)
        staging.chmod(0o711)
        course = manifest.load(source / "course")
        policy = _policy(source, staging)
        assignment = Assignment(course, names, source / "hidden", policy, staging)
        hand_in = submission.read(submission.Submission.of("", DiskEntry(root / "submission")))
        late = "Grading ran out of time before it reached this exercise. Tell your instructor."
        for marks in Marker(assignment).marking(hand_in):
            unreached = [troubled(name, late) for name in names[len(marks.verdicts) :]]
            notices = marks.notices + [f"{each.exercise} has no mark. {late}" for each in unreached]
            results = _results(assignment, marks.verdicts + unreached, notices)
            files.write(root / "results" / "results.json", json.dumps(results).encode())
        print(*marks.tracebacks, file=sys.stderr)  # which only instructors see


def _policy(source: Path, staging: Path) -> Policy:
    """Another account always confines; Landlock and seccomp add to it where they exist.

    Where that account cannot even read Python, they must do alone.
    """
    policy = Policy(confined=True, secrets=[source], user="nobody")
    if os.geteuid() == 0:
        with suppress(WorkerLost):
            Sandbox(policy, staging).prepare()
            return policy
    require_confinement()
    return replace(policy, user=None)


def _results(assignment: Assignment, verdicts: list[Verdict], notices: list[str]) -> dict[str, Any]:
    passed = f"{sum(verdict.passed for verdict in verdicts)} of {len(verdicts)} exercises pass."
    return {
        "score": assignment.total(verdicts),
        "output": report.printable("\n".join([passed, *notices])),
        "output_format": "text",
        "stdout_visibility": "hidden",
        "tests": [
            {
                "name": verdict.exercise,
                "score": assignment.score(verdict),
                "max_score": assignment.course.exercises[verdict.exercise].points,
                "status": "passed" if verdict.passed else "failed",
                "output": report.text(verdict),
                "output_format": "text",
                "visibility": "visible",
            }
            for verdict in verdicts
        ],
    }


if __name__ == "__main__":
    run(Path(sys.argv[1]))
