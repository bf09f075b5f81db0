"""What a learner sees from `kata` and its small commands."""

import os
import shutil
import sys

import pytest

import grading
from driving import COLUMN_SOFTMAX, COLUMNS, RIGHT_SOFTMAX, SMALL, Folder, softmax_that
from references import ROOT


def test_kata_starts_at_the_first_exercise(course):
    run = course.kata()
    assert run.code == 0
    assert "dense_forward: to do" in run
    assert "0 of 7 done" in run


def test_kata_follows_the_latest_save_and_moves_on_after_a_pass(course):
    course.answer(relu="", softmax=COLUMN_SOFTMAX)
    os.utime(course / "exercises/relu.py", (1e9, 1e9))
    failing = course.kata(cwd="exercises")
    assert failing.code == 0
    assert COLUMNS in failing
    assert "Also failing: relu" in failing
    course.solve("softmax", "relu")
    passing = course.kata()
    assert "checks pass, on fresh inputs too" in passing
    assert "dense_forward: to do" in passing
    assert "2 of 7 done" in passing


def test_list_gives_each_exercise_its_state(offline):
    offline.solve("relu")
    offline.answer(softmax=COLUMN_SOFTMAX)
    run = offline.kata("list")
    assert (
        "layers to do dense_forward done relu to do sigmoid failing softmax <- you are here" in run
    )
    assert "1 of 7 done" in run
    offline.solve(*SMALL)
    assert "That is the whole course" in offline.kata("list")


def test_hints_come_one_at_a_time_for_the_current_exercise(course):
    course.answer(softmax=COLUMN_SOFTMAX)
    first = course.kata("hint")
    assert "softmax, hint 1 of 3" in first
    assert "hint 2" not in first
    for number, name in [(2, "Softmax"), (3, "exercises/softmax.py"), (3, "softmax")]:
        assert f"softmax, hint {number} of 3" in course.kata("hint", name)
    assert "relu, hint 1" in course.kata("hint", "relu_backward")


def test_a_misspelt_name_gets_a_suggestion(course):
    run = course.kata("hint", "sofmax")
    assert run.code == 1
    assert "Did you mean softmax?" in run


def test_outside_a_course_kata_says_how_to_get_one(tmp_path):
    run = Folder(tmp_path).kata()
    assert run.code == 1
    assert "kata init" in run


def test_the_solution_needs_a_pass_or_a_yes(course):
    assert "keepdims" not in course.kata("solution", "softmax", typed="n\n")
    assert "keepdims" not in course.kata("solution", "softmax")
    assert "keepdims" in course.kata("solution", "softmax", typed="y\n")
    course.answer(softmax=softmax_that("pass"))
    assert "keepdims" in course.kata("solution", "softmax")


def test_reset_keeps_every_version_of_the_work(course):
    stub = (course / "exercises/softmax.py").read_bytes()
    for number, work in enumerate([b"first \xff", b"second"], start=1):
        course.answer(softmax=work)
        assert f"backups/softmax.{number}.py" in course.kata("reset", "softmax")
    course.answer(mse="third")
    (course / "exercises/relu.py").unlink()
    assert course.kata("reset", "--all").code == 0
    kept = {path.read_bytes() for path in (course / "backups").iterdir()}
    assert kept == {b"first \xff", b"second", b"third"}
    assert (course / "exercises/softmax.py").read_bytes() == stub
    assert "7 to do" in course.pytest()


def test_reset_changes_nothing_if_no_backup_can_be_made(course):
    course.answer(softmax=RIGHT_SOFTMAX)
    (course / "backups").write_text("in the way")
    run = course.kata("reset", "softmax")
    assert run.code == 1
    assert "Traceback" not in run
    assert (course / "exercises/softmax.py").read_text() == RIGHT_SOFTMAX


def test_output_suits_a_narrow_ascii_console(course):
    course.environment["PYTHONIOENCODING"] = "ascii"
    course.answer(softmax=softmax_that("print('[bold]\\u03c0'); return logits"))
    run = course.kata()
    assert "[bold]\\u03c0" in run
    assert max(map(len, run.text.splitlines())) <= 80
    assert "\x1b" not in run.text


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("partial_credit", "partal_credit", "Did you mean partial_credit?"),
        ("pass_mark = 100", "pass_mark = 'all'", "pass_mark must be a percentage"),
        ('"mse"', '"mse", "relu"', "relu is listed twice"),
        ("[tool.nnkata.points]", "[tool.nnkata.points]\nsofmax = 2", "Did you mean softmax?"),
        ("format = 1", "format = 2", "newer nnkata"),
        ("format = 1", "format = ", "not valid TOML"),
    ],
)
def test_a_slip_in_the_manifest_is_named(course, old, new, cause):
    course.edit("pyproject.toml", old, new)
    run = course.kata()
    assert "pyproject.toml" in run
    assert cause in run


def test_an_edited_check_file_stops_only_its_own_exercise(offline):
    offline.solve("relu", "softmax")
    offline.edit("tests/test_softmax.py", "HINTS", "MY_HINTS")
    run = offline.kata()
    assert run.code == 0
    assert "test_softmax.py has changed" in run
    assert "1 of 7 done" in run


def test_a_pass_is_forgotten_with_the_helper_that_it_needed(offline):
    offline.answer(softmax="from utils import softmax")
    (offline / "utils.py").write_text(RIGHT_SOFTMAX)
    assert "1 of 7 done" in offline.kata()
    (offline / "utils.py").unlink()
    assert "0 of 7 done" in offline.kata()


def test_two_answers_that_import_each_other_are_told_so(offline):
    offline.answer(
        softmax="from sigmoid import one\ntwo = 2\ndef softmax(logits): return one",
        sigmoid="from softmax import two\none = two\ndef sigmoid(x): return two",
    )
    offline.edit("exercises/softmax.py", "two = 2", "two = one")
    run = offline.kata("check", "softmax", "sigmoid")
    assert "import each other" in run
    assert "waits for" not in run


def test_an_answers_settings_do_not_outlive_it(offline):
    meddle = "sys.path.append('x'); sys.setrecursionlimit(900); np.set_printoptions(2); math.e = 3"
    intact = "assert 'x' not in sys.path and sys.getrecursionlimit() != 900 and math.e < 3"
    offline.answer(softmax=softmax_that(meddle, "import math, sys"))
    offline.answer(
        mse=f"import math, sys, numpy as np\ndef mse(y_true, y_pred):\n    {intact}\n"
        "    assert np.get_printoptions()['precision'] == 8\n"
        "    return np.mean((y_true - y_pred) ** 2)"
    )
    assert offline.kata("check", "softmax", "mse").code == 0


def test_the_replay_needs_only_numpy_and_no_thread(offline):
    script = """
import _thread, sys, threading
_thread.start_new_thread = threading.Thread.start = None
sys.modules.update(dict.fromkeys("click psutil pytest hypothesis rich tomlkit ctypes".split()))
from nnkata.course import manifest
from nnkata.learn.workspace import Workspace
workspace = Workspace.read(manifest.here())
print(workspace.replay("relu").status, workspace.replay("softmax").cause)
"""
    offline.solve("relu")
    offline.answer(softmax=softmax_that("while True: pass"))
    assert "passed too-slow" in offline.run(sys.executable, "-c", script)


def test_a_path_may_hold_brackets_and_emoji(tmp_path, no_tensorflow):
    course = Folder.course(tmp_path / "k [1] \U0001f600", ["softmax"])
    course.solve("softmax")
    course.environment["PYTHONPATH"] = str(no_tensorflow)
    for arguments, folder in [((), "."), ((), "exercises"), (["exercises/softmax.py"], ".")]:
        assert "1 passed" in course.pytest(*arguments, cwd=folder)
    course.environment["PYTHONPATH"] = str(shutil.copytree(ROOT / "src", course / "src"))
    assert grading.grade(course, ".", tmp_path / "out")["submissions"][course.root.name]["score"]
