"""Making classes to grade, and reading their results."""

import io
import json
import sys
import zipfile

from nnkata.errors import KataError
from nnkata.grade import sandbox


def can_confine():
    try:
        sandbox.require_confinement()
    except KataError:
        return False
    return True


def zipped(contents):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as file:
        for name, data in contents.items():
            file.writestr(name, data)
    return packed.getvalue()


def command(path, out, *options):
    unconfined = [] if can_confine() else ["--unconfined"]
    return [sys.executable, "-m", "nnkata", "grade", path, "--out", out, *options, *unconfined]


def grade(course, path, out, *options):
    """The contents of grades.json."""
    run = course.run(*command(path, out, *options))
    assert run.code == 0, run
    return json.loads((out / "grades.json").read_text(encoding="utf-8"))
