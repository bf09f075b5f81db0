"""How long a learner waits for a verdict: in a terminal, under pytest and in a notebook."""

import re
import statistics
import sys
import time

from driving import Folder, solution_text, write_files
from notebook_kernel import kernel
from timing import KATA, NAMES, PYTEST, finished, newly_right, row, seconds, wrong

TRIVIAL_TEST = "import numpy, hypothesis.extra.numpy\ndef test_it(): assert numpy.ones(1)\n"


def bare_pytest(scratch):
    """F. A machine's speed drifts, so it is taken again beside each measurement."""
    bare = Folder(write_files(scratch / "bare", {"test_it.py": TRIVIAL_TEST}))
    return seconds(bare, PYTEST, "-p", "no:nnkata.learn.plugin", code=0, repeats=3)


def importing_tensorflow(scratch):
    """T, in units of F."""
    command, shares = (sys.executable, "-c", "import tensorflow"), []
    for _ in range(5):
        shares.append(seconds(Folder(scratch), *command, code=0) / bare_pytest(scratch))
    print(f"T = {statistics.median(shares):.1f} F")
    return statistics.median(shares)


def until(process, pattern):
    seen = b""
    while not re.search(pattern.encode(), seen):
        more = process.stdout.read1()
        assert more, seen
        seen += more


def verdict_and_place(course, name, *command):
    """The seconds until the verdict is shown; and from then to the end, with the place."""
    runs = []
    for _ in range(3):
        start = time.perf_counter()
        with course.start(*command) as process:
            until(process, f"{name}: \\d+ of \\d+ checks pass")
            shown = time.perf_counter()
            process.communicate()
        runs.append((shown - start, time.perf_counter() - shown))
    return map(statistics.median, zip(*runs, strict=True))


def commands(scratch):
    """Each exercise is timed in a course whose other exercises are finished."""
    course, untouched = finished(scratch), Folder.course(scratch / "untouched", NAMES)
    times, targets, fs, t = {}, {}, {}, importing_tensorflow(scratch)

    def note(what, target, taken):
        times.setdefault(what, {})[name] = taken
        targets.setdefault(what, {}).update({name: target} if target else {})

    def measure(what, target, *command, code=0, repeats=3):
        note(what, target, seconds(course, *command, code=code, repeats=repeats))

    for name in NAMES:
        test, f = f"tests/test_{name}.py", fs.setdefault(name, bare_pytest(scratch))
        course.answer(**{name: wrong(name)})
        for what, target, *command in [
            ("`kata`", 0.6 * f, KATA),
            ("`kata check`", 0.6 * f, KATA, "check", name),
            ("pytest", 1.2 * f, PYTEST, test),
        ]:
            shown, rest = verdict_and_place(course, name, *command)
            note(f"{what}, wrong", target, shown)
            note(f"{what}, from the verdict to the end", None, rest)
        measure("`kata hint`", 0.6 * f, KATA, "hint")
        course.answer(**{name: newly_right(name)})
        measure("pytest `--quick`, right", 1.2 * f, PYTEST, test, "--quick")
        measure("pytest, newly right", (t + 2) * f, PYTEST, test, repeats=1)
        measure("pytest, unchanged since it passed", 1.2 * f, PYTEST, test)
        course.solve(name)
    for what, each in ({"F": fs} | times).items():
        row(what, each, targets.get(what))
    for what, folder, command, code, factor in [
        ("`kata list`, finished course", course, [KATA, "list"], 0, 0.6),
        ("pytest, untouched course", untouched, [PYTEST], 1, 1.5),
        ("pytest, finished course", course, [PYTEST], 0, 2.5),
    ]:
        taken = seconds(folder, *command, code=code, repeats=7)
        row(what, {"": taken}, {"": factor * bare_pytest(scratch)})


def watch(scratch):
    course, fs = finished(scratch), {}
    with course.start(KATA, "watch") as process:

        def save(name, text, pattern):
            start = time.perf_counter()
            course.answer(**{name: text})
            until(process, pattern)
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
            fs[name] = bare_pytest(scratch)
        process.communicate(b"q")
    row("`kata watch`, wrong", failing, {name: 0.3 * f for name, f in fs.items()})
    row("`kata watch`, right, with the search", passing, fs)


def verify(scratch):
    """In one kernel, whose cells grow as a learner's do. The first search loads TensorFlow."""
    failing, passing = {}, {}
    with kernel(Folder.course(scratch / "notebook", NAMES).root) as run:
        run("import nnkata")
        for name in NAMES:
            for times, code, result in [
                (failing, wrong, "False"),
                (passing, solution_text, "True"),
            ]:
                run(re.sub(rf"(?m)^from ({'|'.join(NAMES)}) import .*", "", code(name)))
                start = time.perf_counter()
                assert run(f"bool(nnkata.verify({name!r}))").text.endswith(result), name
                times[name] = time.perf_counter() - start
    print(f"`verify`, the first right answer: {passing.pop(NAMES[0]):.2f} s")
    row("`verify`, wrong, with the place", failing)
    row("`verify`, right, with the search", passing)
