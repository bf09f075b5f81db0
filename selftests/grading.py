"""Making classes to grade, and reading their results."""

import io
import json
import shutil
import sys
import zipfile

from driving import Folder, write_files
from nnkata.course import manifest, recording
from nnkata.errors import KataError
from nnkata.grade import hidden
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


def draw_here(course, out, *names):
    """Hidden cases, each drawn once in this process, to spare a test the wait for TensorFlow."""
    publics = map(recording.read, manifest.load(course.root).select(names))
    wanted = {each.about.checks_digest: each for each in publics if not each.about.sealed}
    folder = out / "hidden/1"
    for each in hidden.draw(folder, [wanted[key] for key in wanted if key not in _drawn], 1):
        _drawn[each.about.checks_digest] = hidden.path(folder, each.exercise).read_bytes()
    write_files(
        folder, {hidden.path(folder, r.exercise).name: _drawn[k] for k, r in wanted.items()}
    )


def grade(course, path, out, *options):
    """The contents of grades.json. With a seed, the command draws its own hidden cases."""
    if not out.exists() and "--seed" not in options:
        only = options[options.index("--only") + 1].split(",") if "--only" in options else []
        draw_here(course, out, *only)
    run = course.run(*command(path, out, *options))
    assert run.code == 0, run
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
