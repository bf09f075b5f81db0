"""Right work gets its mark, and what the grader cannot be sure of is never a silent 0."""

import gzip
import json
import random
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil
import pytest

import grading
from driving import RIGHT_SOFTMAX, Folder, softmax_that, solution_text, wait_for, write_files
from forms import NP, notebook
from labelled import RECORDINGS
from nnkata.course import manifest, recording
from nnkata.errors import KataError
from nnkata.grade import hidden
from nnkata.judge.judge import Judge
from nnkata.learn.workspace import Workspace
from nnkata.process import supervisor
from nnkata.process.remote import RemoteRunner, WorkerLost
from nnkata.process.sandbox.sandbox import Policy, Sandbox
from nnkata.run import collect, limits, sources

linux = pytest.mark.skipif(not grading.can_confine(), reason="needs confined workers")


def graded(course, tmp_path, work, only):
    write_files(tmp_path / "class", work)
    return grading.grade(course, tmp_path / "class", tmp_path / "out", "--only", only)[
        "submissions"
    ]


def test_a_prerequisite_is_lent_only_from_outside_the_selection(tmp_path):
    course = Folder.course(tmp_path / "course", ["attention"])
    attention = solution_text("attention")
    right_on_the_replay = softmax_that("if logits.size > 1 and logits.flat[0] % 0.5: return logits")
    work = {
        "alone/attention.py": attention,
        "wrong/attention.py": attention,
        "wrong/softmax.py": right_on_the_replay,
        "own/attention.py": attention,
        "own/softmax.py": RIGHT_SOFTMAX,
        "pasted/hw.py": f"{attention}\n{RIGHT_SOFTMAX.replace('-1', '0')}",
    }
    rows = graded(course, tmp_path, work, "attention")
    assert {
        name: (row["score"], row["exercises"]["attention"]["lent"]) for name, row in rows.items()
    } == {
        "alone": (1, ["softmax"]),
        "wrong": (1, ["softmax"]),
        "own": (1, []),
        "pasted": (1, ["softmax"]),
    }
    assert "softmax was lent" in rows["alone"]["exercises"]["attention"]["feedback"]
    rows = graded(course, tmp_path / "both", work, "attention,softmax")
    assert rows["alone"]["exercises"]["attention"]["blocked_by"] == "softmax"
    assert {name for name, row in rows.items() if row["score"]} == {"own"}


@pytest.mark.slow
def test_each_function_stands_alone(course, tmp_path):
    course.edit("pyproject.toml", "partial_credit = false", "partial_credit = true")
    right, body = solution_text("relu"), "return np.where(x > 0, grad_out, 0.0)"
    work = {
        "stub/relu.py": right.replace(body, "raise NotImplementedError"),
        "deleted/relu.py": right.partition("def relu_backward")[0],
        "renamed arguments/relu.py": right.replace("grad_out", "g"),
        "borrowed/relu.py": "import scipy\n" + right.replace(body, "return scipy.x"),
        "endless/relu.py": right.replace(body, "while True: pass"),
        "endless first/relu.py": right.replace("return np.maximum(x, 0.0)", "while True: pass"),
    }
    rows = graded(course, tmp_path, work, "relu")
    assert {row["score"] for row in rows.values()} == {0.5}
    assert "time limit" in rows["endless"]["notices"][0]


@pytest.mark.slow
def test_given_code_is_the_courses(tmp_path):
    course = Folder.course(tmp_path / "course", ["relu"])
    own = "def double(f, x):\n    return f(x) + f(x)\n"
    wrapper = "\n\ndef twice_sine(x):  # given\n    return double(np.sin, x)\n"
    checks = "def twice_sine(x):\n    return 2 * tf.sin(x)\n"
    checks += "test_it = check(twice_sine, x=inputs.array('n'))"
    course.edit("pyproject.toml", '"relu"', '"double"')
    (course / "solutions/relu.py").unlink(), (course / "tests/test_relu.py").unlink()
    write_files(
        course.root,
        {
            "solutions/double.py": f'"""Lesson."""\n{NP}{own}{wrapper}',
            "tests/test_double.py": f"from nnkata import check, inputs, tf\n{checks}",
        },
    )
    assert course.kata_here("build").code == 0
    rewritten = f"{NP}def double(f, x): pass\ndef twice_sine(x): return 2 * np.sin(x)"
    rows = graded(
        course, tmp_path, {"deleted/double.py": own, "rewritten/double.py": rewritten}, "double"
    )
    assert (rows["deleted"]["score"], rows["rewritten"]["score"]) == (1, 0)


def test_one_hot_needs_floats(tmp_path):
    course = Folder.course(tmp_path, ["one_hot"])
    course.answer(
        one_hot=solution_text("one_hot").replace("return rows", "return rows.astype(int)")
    )
    assert "integers or booleans where floats" in course.kata()


def in_a_worker(code):
    work = collect.collect([sources.of_text("softmax.py", code)], RECORDINGS.readable)
    return Judge(RECORDINGS, work, ["softmax"], RemoteRunner())


def test_the_limits_are_on_a_call_and_not_on_a_check_or_a_worker(monkeypatch):
    """Each check here takes longer, and writes more, than one call may."""
    monkeypatch.setattr(limits, "CLOCK_SECONDS", 0)
    monkeypatch.setattr(limits, "WRITTEN", 100_000)
    slow = "if n: time.sleep(0.15); os.write(1, bytes(5000)); n.pop()"
    judge = in_a_worker(softmax_that(slow, "import os, time; n = [0] * 24"))
    assert judge.verdict("softmax").passed
    judge.runner.stop()


def test_the_limits_hold_where_the_system_counts_no_writes(monkeypatch):
    def refuse(process):
        raise ValueError

    monkeypatch.setattr(psutil.Process, "io_counters", refuse, raising=False)
    monkeypatch.setattr(supervisor, "GRACE", -3.5)
    assert in_a_worker(softmax_that("sum(iter(int, 1))")).verdict("softmax").cause == "too-slow"


@pytest.mark.parametrize(
    "file", ["tests/recordings/softmax.jsonl.gz", "out/hidden/1/softmax.jsonl.gz"]
)
def test_a_flipped_bit_never_fails_an_answer(course, file):
    course.solve("softmax")
    loaded = manifest.load(course.root)
    public = recording.read(loaded.exercises["softmax"])
    grading.draw_here(course, course / "out", "softmax")
    sound, choose = (course / file).read_bytes(), random.Random(0)
    for place in choose.sample(range(10, 1500), 20) + choose.sample(range(10, len(sound)), 20):
        (course / file).write_bytes(sound[:place] + bytes([sound[place] ^ 4]) + sound[place + 1 :])
        with suppress(*recording.DAMAGE):  # a few bits only choose between equal runs of bytes
            if gzip.decompress((course / file).read_bytes()) == gzip.decompress(sound):
                continue
        if "hidden" in file:
            with pytest.raises(KataError, match="is damaged"):
                hidden.load(course / "out/hidden/1", public)
        else:
            assert "is damaged" in Workspace.read(loaded).replay("softmax").trouble


@pytest.mark.slow
def test_a_damaged_recording_can_be_mended(course, tmp_path):
    course.kata("init", tmp_path / "handout", "--no-solutions")
    for folder in (course, Folder(tmp_path / "handout")):
        (folder / "tests/recordings/softmax.jsonl.gz").write_bytes(b"x")
    assert "from the handout again" in Folder(tmp_path / "handout").kata()
    assert "`kata build softmax`" in course.kata()
    assert course.kata_here("build").code == 0
    assert "damaged" not in course.kata()


@pytest.mark.slow
def test_the_course_is_named_and_never_guessed(course, tmp_path):
    course.edit("pyproject.toml", 'title = "nnkata"', 'title = "Mine"')
    course.edit("pyproject.toml", "[tool.nnkata.points]", "[tool.nnkata.points]\nsoftmax = 9")
    write_files(tmp_path, {"class/a/softmax.py": RIGHT_SOFTMAX})
    grading.draw_here(course, tmp_path / "out", "softmax")
    command = grading.command(tmp_path / "class", tmp_path / "out", "--only", "softmax")
    above = Folder(tmp_path).run(*command)
    assert (above.code, "course holds one" in above) == (1, True)
    assert "the course Mine" in course.run(*command)
    (course / "pyproject.toml").write_text((course / "pyproject.toml").read_text(), "utf-16")
    refused = course.run(*command)
    assert (refused.code, "not UTF-8" in refused) == (1, True)


@linux
@pytest.mark.slow
def test_a_full_temporary_disk_gives_no_marks(course, tmp_path):
    work = grading.zipped({"softmax.py": RIGHT_SOFTMAX + "#" * 100_000})
    write_files(tmp_path, {f"class/{number}.zip": work for number in range(4)} | {"tmp/x": ""})
    script = 'mount -t tmpfs -o size=$0 none "$TMPDIR" && exec "$@"'
    course.environment["TMPDIR"] = str(tmp_path / "tmp")
    if course.run("unshare", "-rm", "sh", "-c", script, "64k", "true").code:
        pytest.skip("a small disk cannot be made here")
    grading.draw_here(course, tmp_path / "out", "softmax")
    command = grading.command(tmp_path / "class", tmp_path / "out", "--only", "softmax")
    for size in ("32k", "256k"):
        run = course.run("unshare", "-rm", "sh", "-c", script, size, *command)
        assert "4 of 4 pass" in run or (run.code and not (tmp_path / "out/grades.csv").exists())
    assert run.code == 0


@linux
def test_nothing_is_graded_where_a_worker_cannot_read_its_libraries(course, tmp_path):
    unreadable = Policy(confined=True, secrets=[Path(np.__file__).parent])
    with pytest.raises(WorkerLost, match="cannot do here what right answers need"):
        Sandbox(unreadable, tmp_path).launch()


@linux
@pytest.mark.parametrize("victim", ["spawn_main", "forkserver"])
@pytest.mark.slow
def test_a_killed_helper_costs_nobody_a_mark(course, tmp_path, victim):
    slow = softmax_that("time.sleep(0.003)", "import time")
    write_files(tmp_path / "class", {f"{number}/softmax.py": slow for number in range(4)})
    out = tmp_path / "out"
    grading.draw_here(course, out, "softmax")
    with course.start(*grading.command(tmp_path / "class", out, "--only", "softmax")) as process:

        def at_work():
            family = psutil.Process(process.pid).children(recursive=True)
            with suppress(psutil.Error):  # one of them has just ended
                found = [each for each in family if victim in " ".join(each.cmdline())]
                has_forked = sum("forkserver" in " ".join(each.cmdline()) for each in family) > 2
                return has_forked and found
            return None

        for each in wait_for(at_work, "a helper at work"):
            each.kill()
        output = process.communicate()[0].decode()
    assert "Traceback" not in output
    assert process.returncode == 0, output
    rows = json.loads((out / "grades.json").read_text())["submissions"]
    assert [row["score"] for row in rows.values()] == [1] * 4


def test_the_graders_own_fault_is_an_error_with_its_traceback(course, tmp_path):
    broken = "import nnkata.judge.compare as c\nc.same = lambda *a: 1 / 0\n"
    course.environment["PYTHONPATH"] = str(
        write_files(tmp_path / "x", {"sitecustomize.py": broken})
    )
    write_files(tmp_path, {"class/ann_101_5001_softmax.py": RIGHT_SOFTMAX})
    grading.draw_here(course, tmp_path / "out", "softmax")
    run = course.run(*grading.command(tmp_path / "class", tmp_path / "out", "--only", "softmax"))
    assert run.code == 1
    assert "Traceback" in run
    assert (
        '"ann_101","",1,"error","softmax has no mark.' in (tmp_path / "out/grades.csv").read_text()
    )
    assert (tmp_path / "out/canvas.csv").read_text().strip().endswith("101,,")


@pytest.mark.slow
def test_an_exercise_may_be_split_over_two_notebooks(course, tmp_path):
    forward, _, predict = solution_text("network_forward").partition("def predict")
    work = {
        "a/forward.ipynb": notebook(forward),
        "a/predict.ipynb": notebook(NP, f"def predict{predict}"),
    }
    work["b/hw.ipynb"] = notebook(forward)
    rows = graded(course, tmp_path, work, "network_forward")
    assert (rows["a"]["score"], rows["b"]["score"]) == (1, 0)
    assert rows["b"]["notices"] == []
