"""What the parts of speed.py share."""

import random
import statistics
import sysconfig
import time
from functools import cache
from pathlib import Path

import labelled
from driving import Folder, solution_text

KATA, PYTEST = (Path(sysconfig.get_path("scripts")) / name for name in ("kata", "pytest"))
NAMES = list(labelled.COURSE.exercises)


def seconds(folder, *command, code=None, repeats=1):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        run = folder.run(*command)
        times.append(time.perf_counter() - start)
        assert code in (None, run.code), run
    return statistics.median(times)


def row(what, times, targets=None):
    """Both are by exercise, and in seconds."""
    worst, median = max(times, key=times.get), statistics.median(times.values())
    print(f"{what}: median {median:.3f} s, worst {times[worst]:.3f} s ({worst})", end="")
    if targets:
        shares = {name: round(each / targets[name], 2) for name, each in times.items()}
        over = {name: share for name, share in shares.items() if share > 1}
        middle, most = statistics.median(shares.values()), max(shares.values())
        print(f"; of the target {middle:.0%}, and {most:.0%} at worst; over it: {over}", end="")
    print()


def wrong(name):
    return next(a.code for a in labelled.answers() if (a.exercise, a.verdict) == (name, "wrong"))


def newly_right(name):
    return f"{solution_text(name)}# {random.random()}\n"


@cache
def finished(scratch):
    course = Folder.course(scratch / "finished", NAMES, labs=True)
    course.solve(*NAMES)
    seconds(course, PYTEST, code=0)
    return course
