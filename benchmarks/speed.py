"""Time whole processes, as users run them, beside baselines from the same run.

python benchmarks/speed.py [feedback] [watch] [grade] [class] [lab]
"""

import argparse
import os
import platform
import random
import re
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

import psutil

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "selftests"))

import labelled  # noqa: E402
from driving import Folder, solution_text, write_files  # noqa: E402
from nnkata.course import manifest  # noqa: E402

KATA, PYTEST = (Path(sysconfig.get_path("scripts")) / name for name in ("kata", "pytest"))
COURSE = manifest.load(ROOT)
NAMES = list(COURSE.exercises)
ANSWERS = labelled.answers()
TRIVIAL_TEST = "import numpy, hypothesis.extra.numpy\ndef test_it(): assert numpy.ones(1)\n"
KERAS_FIT = """
import pathlib, sys, time, keras
from labs.common import fashion_mnist
train, _ = fashion_mnist.load(pathlib.Path(sys.argv[1]), False)
x = (train.images.reshape(-1, 784) / 255).astype("float32")
dense = keras.layers.Dense
model = keras.Sequential([dense(128, "relu"), dense(64, "relu"), dense(10)])
model.compile("adam", keras.losses.SparseCategoricalCrossentropy(from_logits=True))
model.fit(x, train.labels, batch_size=32, verbose=0)
start = time.perf_counter()
model.fit(x, train.labels, batch_size=32, epochs=4, verbose=0)
print((time.perf_counter() - start) / 4)
"""


def seconds(folder, *command, code=None, repeats=1):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        run = folder.run(*command)
        times.append(time.perf_counter() - start)
        assert code in (None, run.code), run
    return statistics.median(times)


def row(what, times, target, unit):
    """`times` is by exercise. `target` is in seconds, and `unit` is F."""
    median, worst = statistics.median(times.values()), max(times, key=times.get)
    misses = sum(each > target for each in times.values())
    spread = f"{times[worst]:.3f} s ({worst})" if len(times) > 1 else ""
    met = "yes" if not misses else f"{len(times) - misses} of {len(times)}"
    print(
        f"| {what} | {target:.3f} s | {median:.3f} s = {median / unit:.2f} F | {spread} | {met} |"
    )


def wrong(name):
    return next(a.code for a in ANSWERS if a.exercise == name and a.verdict == "wrong")


def newly_right(name):
    return f"{solution_text(name)}# {random.random()}\n"


@cache
def finished(scratch):
    course = Folder.course(scratch / "finished", NAMES)
    course.solve(*NAMES)
    seconds(course, PYTEST, code=0)
    return course


def feedback(scratch, f, t):
    """Each exercise is timed in a course whose other exercises are finished."""
    course, untouched = finished(scratch), Folder.course(scratch / "untouched", NAMES)
    times = {}

    def measure(what, name, *command, code, repeats=3):
        times.setdefault(what, {})[name] = seconds(course, *command, code=code, repeats=repeats)

    for name in NAMES:
        test = f"tests/test_{name}.py"
        course.answer(**{name: wrong(name)})
        measure(("`kata`, wrong", 0.6 * f), name, KATA, code=0)
        measure(("`kata hint`", 0.6 * f), name, KATA, "hint", code=0)
        measure(("pytest, wrong", 1.2 * f), name, PYTEST, test, code=1)
        course.answer(**{name: newly_right(name)})
        measure(("pytest `--quick`, right", 1.2 * f), name, PYTEST, test, "--quick", code=0)
        measure(("pytest, newly right", t + 2 * f), name, PYTEST, test, code=0, repeats=1)
        measure(("pytest, unchanged since it passed", 1.2 * f), name, PYTEST, test, code=0)
        course.solve(name)
    for (what, target), each in times.items():
        row(what, each, target, f)
    for what, folder, command, code, factor in [
        ("`kata list`, finished course", course, [KATA, "list"], 0, 0.6),
        ("pytest, untouched course", untouched, [PYTEST], 1, 1.5),
        ("pytest, finished course", course, [PYTEST], 0, 2.5),
    ]:
        row(what, {"": seconds(folder, *command, code=code, repeats=7)}, factor * f, f)


def watch(scratch, f, t):
    course = finished(scratch)
    with course.start(KATA, "watch") as process:

        def save(name, text, until):
            start, seen = time.perf_counter(), b""
            course.answer(**{name: text})
            while not re.search(until.encode(), seen):
                seen += process.stdout.read1()
            return time.perf_counter() - start

        save(NAMES[0], wrong(NAMES[0]), "Watching")
        save(NAMES[0], newly_right(NAMES[0]), "on fresh inputs too")  # TensorFlow has loaded
        failing, passing = {}, {}
        for name in NAMES:
            failing[name] = save(name, wrong(name), f"{name}: \\d+ of \\d+ checks pass")
            time.sleep(2)  # the learner reads the report
            passed = f"{name}: all \\d+ checks pass, on fresh inputs too"
            passing[name] = save(name, newly_right(name), passed)
            save(name, solution_text(name), f"{len(NAMES)} of {len(NAMES)} done")
            time.sleep(0.2)
        process.communicate(b"q")
    row("`kata watch`, wrong", failing, 0.3 * f, f)
    row("`kata watch`, right, search included", passing, f, f)


def write_class(folder, names, size):
    """No two files are the same. Of the answers, 85% are right, in all the labelled styles."""
    choose = random.Random(size)
    texts = {(name, "right"): [solution_text(name)] for name in names}
    for answer in ANSWERS:
        texts.setdefault((answer.exercise, answer.verdict), []).append(answer.code)
    for learner in range(size):
        verdicts = choose.choices(["right", "wrong"], [85, 15], k=len(names))
        files = {
            f"{name}.py": f"{choose.choice(texts[name, verdict])}\nLEARNER = {learner}\n"
            for name, verdict in zip(names, verdicts, strict=True)
        }
        write_files(folder / f"learner{learner}", files)
    return folder


def graded(course, folder, *options):
    """Seconds, and the most memory that the whole family of processes held, in MB."""
    start, most = time.perf_counter(), 0
    command = (KATA, "grade", folder, "--out", f"{folder}-grades", *options)
    with course.start(*command, stdout=subprocess.DEVNULL, stderr=None) as process:
        while process.poll() is None:
            with suppress(psutil.Error, subprocess.TimeoutExpired):
                family = [psutil.Process(process.pid)]
                family += family[0].children(recursive=True)
                most = max(most, sum(each.memory_info().rss for each in family))
                process.wait(1)
    assert process.returncode == 0
    return time.perf_counter() - start, most / 2**20


def grade(scratch, f, t):
    names = ["softmax", "cross_entropy", "dense_backward"]
    course, folder = finished(scratch), write_class(scratch / "three", names, 200)
    ours, _ = graded(course, folder, "--only", ",".join(names))
    tests = [f"tests/test_{name}.py" for name in names]
    loop = sum(
        seconds(course, PYTEST, *tests, "--quick", f"--answers={p}") for p in folder.iterdir()
    )
    print(
        f"\n200 submissions of 3 exercises: {ours:.1f} s. One `pytest --quick` for each: "
        f"{loop:.1f} s, which is {loop / ours:.1f} times as long (target: 5)."
    )


def whole_class(scratch, f, t):
    for size in (100, 1000):
        taken, memory = graded(
            finished(scratch), write_class(scratch / f"class{size}", NAMES, size)
        )
        print(f"\n{size} submissions of {len(NAMES)} exercises: {taken:.0f} s, {memory:.0f} MB.")


def lab(scratch, f, t):
    """Keras gets the same network, data and batch size, and its first, slow epoch is left out."""
    course = Folder(scratch / "labs")
    Folder(ROOT).kata("init", course.root)
    data = os.environ.get("FASHION_MNIST", "/usr/share/datasets/fashion-mnist")
    run = course.run(KATA, "lab", "fashion", "--solutions", "--data", data)
    ours = float(re.search(r"([\d.]+) seconds per epoch", run.text)[1])
    accuracy = re.search(r"Test accuracy: (\S+)", run.text)[1]
    theirs = float(course.run(sys.executable, "-c", KERAS_FIT, data).text.split()[-1])
    print(
        f"\nAn epoch of the fashion lab, full set: {ours:.2f} s, with {accuracy} after five. "
        f"Keras's `fit`: {theirs:.2f} s, which is {theirs / ours:.1f} times as long (target: 2)."
    )


PARTS = {"feedback": feedback, "watch": watch, "grade": grade, "class": whole_class, "lab": lab}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parts = [PARTS[name] for name in parser.parse_args().parts or PARTS]
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        bare = Folder(write_files(scratch / "bare", {"test_it.py": TRIVIAL_TEST}))
        f = seconds(bare, PYTEST, "-p", "no:nnkata.learn.plugin", code=0, repeats=11)
        t = seconds(bare, sys.executable, "-c", "import tensorflow", code=0, repeats=5)
        print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
        print(f"F = {f:.3f} s, T = {t:.2f} s\n")
        print("| what | target | median | worst | met |\n| --- | --- | --- | --- | --- |")
        for part in parts:
            part(scratch, f, t)


if __name__ == "__main__":
    main()
