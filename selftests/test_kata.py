"""What a learner sees from `kata` and its small commands."""

import os

import pytest

from driving import COLUMN_SOFTMAX, COLUMNS, RIGHT_SOFTMAX, SMALL, Folder, softmax_that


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
