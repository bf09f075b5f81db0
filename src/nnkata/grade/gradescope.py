"""Gradescope: writing an autograder, and what it runs there for each submission."""

import io
import json
import sys
import tempfile
import zipfile
from pathlib import Path
from typing import Any

from nnkata import files
from nnkata.course import bundle, manifest
from nnkata.course.manifest import Course
from nnkata.course.recording import Recordings
from nnkata.errors import KataError
from nnkata.grade import hidden
from nnkata.grade.marking import Assignment, Marker
from nnkata.grade.sandbox import Policy
from nnkata.grade.submission import Submission
from nnkata.judge import feedback
from nnkata.judge.verdict import Verdict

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
            hidden.ensure(folder, recordings[exercise.name], seed)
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
    names = json.loads((source / "assignment.json").read_bytes())["exercises"]
    with tempfile.TemporaryDirectory() as temporary:
        staging = Path(temporary)
        staging.chmod(0o711)
        # The other account always confines; Landlock and seccomp add to it where they exist.
        policy = Policy(confined=True, secrets=[source], user="nobody")
        course = manifest.load(source / "course")
        assignment = Assignment(course, names, source / "hidden", policy, staging)
        marker = Marker(assignment)
        sources, notices = marker.read(Submission.of("", root / "submission"))
        advice = "Grading ran out of time before it reached this exercise."
        verdicts = {name: Verdict(name, "error", "not graded", advice=advice) for name in names}
        for verdict in marker.verdicts(sources):
            verdicts[verdict.exercise] = verdict
            results = _results(assignment, list(verdicts.values()), notices)
            files.write(root / "results" / "results.json", json.dumps(results).encode())


def _results(assignment: Assignment, verdicts: list[Verdict], notices: list[str]) -> dict[str, Any]:
    passed = f"{sum(verdict.passed for verdict in verdicts)} of {len(verdicts)} exercises pass."
    return {
        "score": assignment.total(verdicts),
        "output": feedback.printable("\n".join([passed, *notices])),
        "output_format": "text",
        "stdout_visibility": "hidden",
        "tests": [
            {
                "name": verdict.exercise,
                "score": assignment.score(verdict),
                "max_score": assignment.course.exercises[verdict.exercise].points,
                "status": "passed" if verdict.passed else "failed",
                "output": feedback.report(verdict),
                "output_format": "text",
                "visibility": "visible",
            }
            for verdict in verdicts
        ],
    }


if __name__ == "__main__":
    run(Path(sys.argv[1]))
