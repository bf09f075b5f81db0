"""Pointing at the line, and telling a right answer that it is slow."""

import re
import sys

import pytest

import grading
from driving import COLUMN_SOFTMAX, Folder, solution_text, write_files
from forms import notebook
from labelled import Labelled, answers
from nnkata.render import report
from notebook_kernel import kernel
from references import ROOT
from test_rules import no_catalogue  # noqa: F401
from test_watch import Watching

LOOPS = """import numpy as np


def dense_forward(x, weights, bias):
    out = np.zeros((len(x), len(bias)))
    for i in range(len(x)):
        for j in range(len(bias)):
            total = bias[j]
            k = 0
            while k < len(weights):
                total += x[i, k] * weights[k, j]
                k += 1
            out[i, j] = total
    return out
"""
SLIP = LOOPS.replace("weights[k, j]", "weights[k, 0]")
POINTED = """
  One change on line 11 is enough to pass every recorded check:
      total += x[i, k] * weights[k, 0]
                                    ^
"""


def located(code, exercise="dense_forward"):
    return Labelled(exercise, "", "", "", code).located()


@pytest.mark.usefixtures("no_catalogue")
@pytest.mark.parametrize(
    ("old", "new", "line", "marked"),
    [
        ("x[i, k] *", "x[i, k] +", 11, "+"),
        ("x[i, k]", "x[k, k]", 11, "k"),
        ("k = 0", "k = 1", 9, "1"),
        ("k < len", "k <= len", 10, "<="),
        ("range(len(x))", "range(len(x) - 1)", 6, "1"),
        ("k += 1", "k += 0", 12, "0"),
        ("total +=", "total =", 11, "total = x[i, k] * weights[k, j]"),
        ("    return", "        return", 14, "return out"),
        ("total = bias[j]", "total = 0", 8, None),
    ],
)
def test_the_smallest_change_is_pointed_at(old, new, line, marked):
    verdict = located(LOOPS.replace(old, new))
    if marked is None:  # a whole term is missing, which any of several places could supply
        assert verdict.cause or verdict.suspects
    else:
        [suspect] = verdict.suspects
        assert (suspect.place.line, suspect.code[suspect.start : suspect.end]) == (line, marked)


@pytest.mark.usefixtures("no_catalogue")
def test_two_changes_are_found_and_neither_is_shown():
    code = SLIP.replace("range(len(x))", "range(1, len(x))")
    verdict = located(code)
    assert [each.place.line for each in verdict.suspects] == [6, 11]
    assert all(each.code in code.split("\n") for each in verdict.suspects)
    assert "Two changes on lines 6 and 11 are enough" in report.text(verdict)


@pytest.mark.usefixtures("no_catalogue")
def test_two_changes_on_one_line_are_neither_counted_nor_marked():
    text = report.text(located(SLIP.replace("x[i, k] *", "x[i, k] +")))
    assert "Changing line 11 is enough" in text
    assert "^" not in text


@pytest.mark.parametrize(
    "code",
    [
        "return np.cos(x @ weights) - np.sin(bias)",
        "out, n = [0.0], 2\n    for _ in range(60): out = out + [1.0]; n = n * 2\n    return x * 0",
        "while True:\n        try: return np.cos(x @ weights + bias)\n        except: pass",
    ],
    ids=["far off", "could fill the memory", "could not be stopped"],
)
def test_nothing_is_claimed_where_nothing_is_proved(code):
    assert (
        located(f"import numpy as np\ndef dense_forward(x, weights, bias):\n    {code}").suspects
        == ()
    )


@pytest.mark.usefixtures("no_catalogue")
def test_one_function_is_located_while_another_is_unwritten():
    code = "def relu(x): return x * (x > 1.25)\n"
    code += "def relu_backward(x, grad_out): raise NotImplementedError"
    assert "enough to pass the checks of relu" in report.text(located(code, "relu"))


@pytest.mark.parametrize(("folder", "step"), [("tuned", 6), ("untuned", 3)])
@pytest.mark.slow
def test_most_wrong_answers_get_their_cause_or_their_line(folder, step):
    """All are judged. A search for a place is dear, so it is made for every `step`th."""
    verdicts = [(answer, answer.judged()) for answer in answers(folder)]
    assert [a.name for a, each in verdicts if each.passed != (a.verdict == "right")] == []
    wrong = [each if each.cause else a.located() for a, each in verdicts[::step] if not each.passed]
    assert sum(bool(each.cause or each.suspects) for each in wrong) >= 0.93 * len(wrong)
    for lines in (report.text(each).splitlines() for each in wrong):
        assert len(lines) <= 24
        assert max(map(len, lines)) <= 80


@pytest.mark.slow
def test_every_interface_shows_the_place(offline, tmp_path):
    offline.answer(dense_forward=SLIP)
    for run in (
        offline.kata(),
        offline.kata("check", "dense_forward"),
        offline.pytest("-k", "dense_f"),
    ):
        assert POINTED in run.text
    assert len(offline.kata().text.splitlines()) < 24
    watch = Watching(offline)
    offline.answer(dense_forward=SLIP + "\n")
    watch.expect(POINTED)
    assert watch.ends_cleanly(lambda: watch.press("q"))
    with kernel(offline.root, offline.environment) as cell:
        cell(SLIP)
        assert POINTED in cell("import nnkata; nnkata.verify(dense_forward)").text
    work = {
        "a/dense_forward.py": SLIP,
        "b/hw.ipynb": notebook("x = 1", SLIP),
        "c/dense_forward.py": LOOPS,
    }
    rows = grading.grade(
        Folder(offline.root),
        write_files(tmp_path / "class", work),
        tmp_path / "out",
        "--only",
        "dense_forward",
    )
    a, b, c = (row["exercises"]["dense_forward"] for row in rows["submissions"].values())
    assert [each["suspect_line"] for each in (a, b, c)] == [11, 11, None]
    assert POINTED in a["feedback"]
    assert "loops over elements" in c["feedback"]


def test_pytest_gives_each_failure_its_own_place_on_screen_and_in_junit(offline):
    offline.answer(dense_forward=SLIP, softmax=COLUMN_SOFTMAX)
    assert POINTED in offline.pytest("-k", "dense_f or softmax").text
    assert POINTED in offline.pytest("-k", "dense_f", "--junitxml=report.xml").text
    assert POINTED in (offline / "report.xml").read_text("utf-8")


def test_a_right_answer_that_loops_is_told_so_and_still_passes(offline):
    offline.answer(dense_forward=LOOPS)
    for run in (offline.pytest("-k", "dense_f"), offline.kata("check", "dense_forward")):
        assert run.code == 0
        assert (
            "Your dense_forward loops over elements, which is slow. NumPy's @ replaces that." in run
        )


@pytest.mark.parametrize(
    "name", ["dense_forward", "conv2d", "numerical_gradient", "fit", "minibatches"]
)
def test_the_loops_that_a_solution_has_too_are_no_fault(name):
    assert Labelled(name, "", "", "", solution_text(name)).judged().slow == ()


def test_a_slow_lab_says_so_at_once(tmp_path, no_tensorflow):
    course = Folder(tmp_path, {"PYTHONPATH": str(no_tensorflow), "PYTHONUNBUFFERED": "1"})
    Folder(ROOT).kata("init", tmp_path)
    course.solve(*(path.stem for path in (tmp_path / "exercises").iterdir()))
    course.answer(dense_forward=LOOPS)
    with course.start(sys.executable, "-m", "nnkata", "lab", "fashion") as process:
        lines = iter(process.stdout.readline, b"")
        first = next(lines).decode()
        forecast = next(line for line in lines if b"will take" in line or b"epoch" in line).decode()
        process.kill()
    assert "Your dense_forward loops over elements" in first
    assert re.search(r"about \d+ (minutes|hours), most of it in your dense_forward", forecast)
