"""`kata grade`, beside release 0.1.0, on that release's exercises."""

import io
import random
import re
import subprocess
import sys
import tarfile
import time
import venv
from contextlib import suppress
from functools import cache

import psutil

import labelled
from driving import Folder, write_files
from forms import notebook
from nnkata.course import manifest
from references import ROOT
from timing import NAMES

RELEASE = "cbb4ec1"
PYTHON = ".venv/bin/python"  # of the release, which has other dependencies


@cache
def release(scratch):
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True, check=True)
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as file:
        file.extractall(scratch / RELEASE, filter="data")
    course = Folder(scratch / RELEASE)
    venv.create(course / ".venv", with_pip=True)
    assert course.run(course / PYTHON, "-m", "pip", "install", "-e", ".[tensorflow]").code == 0
    course.run(course / PYTHON, "-m", "compileall", "src")
    return course


def names_of(course):
    return list(manifest.load(course.root).exercises)


def write_class(folder, texts, size, wrong=0.0, as_notebooks=False):
    """`texts` has each exercise's right answers. No two files are the same."""
    choose = random.Random(f"{size} {wrong}")
    wrongs = {name: labelled_as("wrong", name) for name in texts}
    for learner in range(size):
        chosen = {
            n: choose.choice((wrongs if choose.random() < wrong else texts)[n]) for n in texts
        }
        files = {f"{name}.py": f"{code}\nLEARNER = {learner}\n" for name, code in chosen.items()}
        if as_notebooks:
            earlier = re.compile(rf"(?m)^from ({'|'.join(texts)}) import .*")
            files = {"work.ipynb": notebook(*(earlier.sub("", each) for each in files.values()))}
        write_files(folder / f"learner{learner}", files)
    return folder


def labelled_as(verdict, name):
    return [a.code for a in labelled.answers() if (a.exercise, a.verdict) == (name, verdict)]


def solutions(course):
    return {
        name: [(course / f"solutions/{name}.py").read_text("utf-8")] for name in names_of(course)
    }


def graded(course, folder, names, python=sys.executable):
    """Seconds, and the most memory that the whole family of processes held, in MB."""
    start, most = time.perf_counter(), 0
    command = [
        "-m",
        "nnkata",
        "grade",
        folder,
        "--out",
        f"{folder}-{course.root.name}",
        "--only",
        ",".join(names),
    ]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with course.start(python, *command, **quiet) as process:
        while process.poll() is None:
            with suppress(psutil.Error, subprocess.TimeoutExpired):
                family = [psutil.Process(process.pid)]
                family += family[0].children(recursive=True)
                most = max(most, sum(each.memory_info().rss for each in family))
                process.wait(1)
    assert process.returncode == 0
    return time.perf_counter() - start, most / 2**20


def compare(scratch, what, texts, size, **options):
    """Both draw their hidden cases. A regrade follows, with one learner's every file changed."""
    folder = write_class(scratch / f"{what} {size}", texts, size, **options)
    new, memory = graded(Folder(ROOT), folder, texts)
    for path in (folder / "learner0").iterdir():
        path.write_text(path.read_text("utf-8").replace("LEARNER = 0", "LEARNER = -1"), "utf-8")
    again, _ = graded(Folder(ROOT), folder, texts)
    print(f"{size} of {what}: {new:.1f} s, {memory:.0f} MB; a regrade {again:.1f} s", end="")
    if not options.get("as_notebooks") and len(texts) < len(NAMES):
        old, _ = graded(release(scratch), folder, texts, release(scratch) / PYTHON)
        print(f"; {RELEASE} takes {old:.1f} s, {old / new:.2f} times as long", end="")
    print()


def classes(scratch):
    styles = {name: labelled_as("right", name) for name in names_of(release(scratch))}
    compare(scratch, "solutions", solutions(release(scratch)), 100)
    compare(scratch, "right answers in all styles", styles, 100)
    compare(scratch, "15% wrong", styles, 100, wrong=0.15)
    compare(scratch, "notebooks", solutions(release(scratch)), 100, as_notebooks=True)
    compare(scratch, "solutions to the whole course", solutions(Folder(ROOT)), 100)


def large_class(scratch):
    compare(scratch, "solutions", solutions(release(scratch)), 1000)
