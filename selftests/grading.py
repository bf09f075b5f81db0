"""Making classes to grade, and reading their results."""

import io
import json
import shutil
import sys
import zipfile

from driving import Folder, write_files
from nnkata.errors import KataError
from nnkata.process.sandbox import sandbox

_drawn = {}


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
    """The contents of grades.json. Hidden cases are passed on, since drawing takes seconds."""
    is_new = not out.exists() and "--seed" not in options
    if is_new:
        write_files(out / "hidden/1", _drawn)
    run = course.run(*command(path, out, *options))
    assert run.code == 0, run
    _drawn.update({file.name: file.read_bytes() for file in out.glob("hidden/*/*.gz") if is_new})
    return json.loads((out / "grades.json").read_text(encoding="utf-8"))


def passes(row):
    return {name for name, each in row["exercises"].items() if each["status"] == "passed"}


class Autograder(Folder):
    """An autograder, unpacked and run by its own script as Gradescope would."""

    def unpack(self, archive):
        with zipfile.ZipFile(archive) as file:
            file.extractall(self / "source")
        shutil.copy(self / "source/run_autograder", self.root)
        return self

    def borrow_python(self):
        """In place of setup.sh, which takes half a minute."""
        write_files(self.root, {"venv/bin/python": f'#!/bin/sh\nexec "{sys.executable}" "$@"\n'})
        (self / "venv/bin/python").chmod(0o755)
        return self

    def submit(self, files):
        shutil.rmtree(self / "submission", ignore_errors=True)
        (self / "submission").mkdir()
        write_files(self / "submission", files)
        run = self.run("bash", "run_autograder")
        assert run.code == 0, run
        return json.loads((self / "results/results.json").read_text())
