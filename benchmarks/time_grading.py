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

RELEASE = "cbb4ec1"
PYTHON = ".venv/bin/python"  # of the release, which has other dependencies
TURN = 1  # second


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


class Grading:
    """One run of `kata grade`, which can be paused so that another takes turns with it."""

    def __init__(self, course, folder, names, python=sys.executable):
        self.seconds, self.megabytes = 0, 0  # the most that its whole family of processes held
        options = ["--out", f"{folder}-{course.root.name}", "--only", ",".join(names)]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self._process = course.start(python, "-m", "nnkata", "grade", folder, *options, **quiet)
        self._paused = self._pause()

    def take_a_turn(self, seconds):
        """Return whether it has more to do."""
        start = time.perf_counter()
        for each in self._paused:
            with suppress(psutil.Error):
                each.resume()
        with suppress(subprocess.TimeoutExpired):
            assert self._process.wait(seconds) == 0
        self._paused = self._pause() if self._process.returncode is None else []
        self.seconds += time.perf_counter() - start
        self.megabytes = max(self.megabytes, sum(map(resident, self._paused)) / 2**20)
        return bool(self._paused)

    def _pause(self):
        """Each parent first, so that it forks no child unseen."""
        family = [psutil.Process(self._process.pid)]
        for each in family:
            with suppress(psutil.Error):
                each.suspend()
                family += each.children()
        return family


def resident(process):
    with suppress(psutil.Error):
        return process.memory_info().rss
    return 0


def in_turns(*runs):
    """A machine's speed drifts, so runs that are compared take turns. The second's are longer."""
    going = {run: TURN * number for number, run in enumerate(runs, start=1)}
    while going:
        going = {run: seconds for run, seconds in going.items() if run.take_a_turn(seconds)}
    return runs


def compare(scratch, what, texts, size, beside_release=True, **options):
    """Both draw their hidden cases. A regrade follows, with one learner's every file changed."""
    folder = write_class(scratch / f"{what} {size}", texts, size, **options)
    old = release(scratch)
    others = [Grading(old, folder, texts, old / PYTHON)] if beside_release else []
    new, *others = in_turns(Grading(Folder(ROOT), folder, texts), *others)
    for path in (folder / "learner0").iterdir():
        path.write_text(path.read_text("utf-8").replace("LEARNER = 0", "LEARNER = -1"), "utf-8")
    [again] = in_turns(Grading(Folder(ROOT), folder, texts))
    parts = [f"{new.seconds:.1f} s, {new.megabytes:.0f} MB", f"a regrade {again.seconds:.1f} s"]
    for each in others:
        ratio = each.seconds / new.seconds
        parts.append(f"{RELEASE} takes {each.seconds:.1f} s, {ratio:.2f} times as long")
    print(f"{size} of {what}: {'; '.join(parts)}")


def classes(scratch):
    styles = {name: labelled_as("right", name) for name in names_of(release(scratch))}
    compare(scratch, "solutions", solutions(release(scratch)), 100)
    compare(scratch, "right answers in all styles", styles, 100)
    compare(scratch, "15% wrong", styles, 100, wrong=0.15)
    compare(scratch, "notebooks", solutions(release(scratch)), 100, False, as_notebooks=True)
    compare(scratch, "solutions to the whole course", solutions(Folder(ROOT)), 100, False)


def large_class(scratch):
    compare(scratch, "solutions", solutions(release(scratch)), 1000, False)
