"""What a learner sees from pytest."""

import os
import re
import xml.etree.ElementTree as ET

import numpy as np
import pytest

from driving import (
    COLUMN_SOFTMAX,
    COLUMNS,
    RIGHT_SOFTMAX,
    Folder,
    softmax_that,
    solution_text,
    write_files,
)

SOFTMAX = "tests/test_softmax.py"


def test_a_fresh_course_says_where_to_start_and_passes_nothing(tmp_path):
    course = Folder.course(tmp_path, names=[])
    run = course.pytest("--junitxml=report.xml")
    assert run.code == 1
    assert len(run.text.splitlines()) < 25
    assert "exercises/elementwise.py" in run
    assert "Traceback" not in run
    cases = list(ET.parse(course / "report.xml").iter("testcase"))
    assert len(cases) == len(list((course / "exercises").iterdir()))
    assert all(case.find("failure") is not None for case in cases)


def test_a_failure_shows_a_call_that_can_be_pasted_and_names_the_mistake(course):
    course.answer(softmax=COLUMN_SOFTMAX)
    run = course.pytest(SOFTMAX)
    assert run.code == 1
    assert COLUMNS in run
    line = COLUMN_SOFTMAX.partition("def softmax")[0].count("\n") + 1
    assert f"exercises/softmax.py:{line}" in run
    call = re.search(r"softmax\(logits=.*?\)\)", run.text, re.DOTALL)[0]
    assert eval(call, {"np": np, "softmax": lambda logits: logits.ndim}) == 2


EQUALS_ALL = "return type('Anything', (), {'__eq__': lambda a, b: True})()"
CATCHES_ALL = "for _ in iter(int, 1):\n    try: sum(x for x in iter(int, 1))\n    except: pass"
FAULTS = {
    "syntax": (softmax_that("return (("), "syntax error", 5),
    "raises at import": (softmax_that("K", "K = 1 / 0"), "as it is imported", 2),
    "exits at import": (softmax_that("K", "import sys; K = sys.exit(0)"), "sys.exit()", 2),
    "os._exit": (softmax_that("import os; os._exit(0)"), "os._exit()", 5),
    "input": (softmax_that("input('x? ')"), "input()", 5),
    "stdin": (softmax_that("import sys; sys.stdin.read()"), "keyboard", 5),
    "endless loop": (softmax_that("while True: pass"), "endless loop", 5),
    "a loop that catches all": (softmax_that(CATCHES_ALL), "endless loop", 5),
    "matrix": (softmax_that("return np.matrix(logits)"), "np.matrix", 5),
    "endless prints": (softmax_that("while True: print('again')"), "prints without end", 5),
    "renamed": (RIGHT_SOFTMAX.replace("def softmax", "def soft"), "no function called softmax", 0),
    "more arguments": (softmax_that("pass").replace("(logits)", "(logits, k)"), "must stay", 4),
    "other arguments": (softmax_that("pass").replace("logits", "z"), "softmax(logits)", 4),
    "None": (softmax_that("return"), "returns None", 5),
    "ragged": (softmax_that("return [[0.5], [0.5, 0.5]]"), "ragged", 5),
    "two results": (softmax_that("return logits, logits"), "a tuple of 2 results", 5),
    "equals all": (softmax_that(EQUALS_ALL), "object of type Anything", 5),
    "NaN": (softmax_that("return logits * np.nan"), "NaN", 5),
    "changed input": (softmax_that("logits -= 1"), "changes its input logits", 5),
    "state": (softmax_that("n.append(1); logits = logits * len(n)", "n = []"), "kept between", 5),
    "replaces numpy": (softmax_that("pass", "np.exp = np.abs"), "replaces np.exp", 0),
    "not UTF-8": (f"# caf\xe9\n{RIGHT_SOFTMAX}".encode("latin-1"), "not UTF-8", 0),
    "importlib": (softmax_that("import importlib"), "imports importlib", 5),
} | {
    name: (softmax_that(f"from {name}.x import y"), f"imports {name}", 5)
    for name in ("tensorflow", "keras", "torch", "jax", "scipy", "solutions")
}


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.slow
def test_a_fault_is_named_and_spares_other_exercises(offline, fault):
    code, cause, line = FAULTS[fault]
    offline.answer(softmax=code)
    offline.solve("relu", "mse", "sigmoid")
    run = offline.pytest()
    assert cause in run
    assert "1 failed, 3 passed, 3 to do" in run
    assert not line or f"exercises/softmax.py:{line} " in run.text
    assert "nnkata/" not in run.text.replace("\\", "/")


def test_a_missing_file_and_too_few_results_are_named(offline):
    (offline / "exercises/relu.py").unlink()
    offline.answer(dense_backward=solution_text("dense_backward").replace(", grad_bias\n", "\n"))
    run = offline.pytest()
    assert "`kata reset relu` restores" in offline.pytest("-k", "relu")
    assert "returns 2 results, but it should return 3: grad_x, grad_weights, grad_bias" in run


@pytest.mark.parametrize(
    "saved",
    [
        b"\xef\xbb\xbf" + RIGHT_SOFTMAX.encode(),
        RIGHT_SOFTMAX.replace("\n", "\r\n"),
        RIGHT_SOFTMAX + "\nif __name__ == '__main__':\n    import scipy\n    input()\n",
        softmax_that("pass").replace("(logits)", "(logits, axis=-1)"),
        softmax_that("print('chatty')", "np.seterr(all='raise')"),
    ],
    ids=["BOM", "CRLF", "main", "an optional argument", "prints and settings"],
)
def test_a_right_answer_passes_however_it_is_saved(offline, saved):
    offline.answer(softmax=saved)
    run = offline.pytest(SOFTMAX)
    assert run.code == 0
    assert "the search on fresh inputs was left out" in run
    assert "chatty" not in run


def test_two_saves_of_one_size_and_time_are_two_answers(offline):
    path = offline / "exercises/softmax.py"
    for axis, code in [("axis=-1", 0), ("axis= 0", 1), ("axis=-1", 0)]:
        offline.answer(softmax=RIGHT_SOFTMAX.replace("axis=-1", axis))
        os.utime(path, (1e9, 1e9))
        assert offline.pytest(SOFTMAX).code == code


@pytest.mark.parametrize(
    "spelling",
    [
        "from relu import relu",
        "from .relu import relu",
        "from exercises.relu import relu",
        "import exercises.relu; relu = exercises.relu.relu",
        "from . import relu as r; relu = r.relu",
    ],
)
def test_an_answer_may_import_another(offline, spelling):
    offline.solve("relu", "softmax", "dense_forward", "network_forward")
    offline.edit("exercises/network_forward.py", "from relu import relu", spelling)
    assert offline.pytest("-k", "network").code == 0


@pytest.mark.parametrize("softmax", [None, COLUMN_SOFTMAX, "def ("])
def test_a_failing_prerequisite_is_named_or_else_lent(offline, softmax):
    offline.solve("relu", "dense_forward", "network_forward")
    if softmax:
        offline.answer(softmax=softmax)
    assert "network_forward: waits for softmax" in offline.pytest("-k", "network or softmax")
    assert "waits for softmax" in offline.kata("check", "softmax", "network_forward")
    for alone in (offline.pytest("-k", "network"), offline.kata("check", "network_forward")):
        assert alone.code == 0
        assert "The model answer to softmax was lent to network_forward" in alone
    assert "done network_forward" not in offline.kata("list")


def test_a_list_in_place_of_an_array_fails_in_its_own_exercise(offline):
    offline.solve("relu", "softmax", "dense_forward", "network_forward")
    offline.edit(
        "exercises/dense_forward.py", "x @ weights + bias", "(x @ weights + bias).tolist()"
    )
    run = offline.pytest()
    assert "a Python list where a NumPy array is asked for" in run
    assert "network_forward: waits for dense_forward" in run


def test_an_unused_unfinished_function_is_not_blamed(offline):
    offline.solve("relu", "dense_forward", "softmax", "network_forward")
    offline.edit("exercises/relu.py", "return np.where(x > 0, grad_out, 0.0)", "return None")
    offline.edit(
        "exercises/network_forward.py",
        "from relu import relu",
        "from relu import relu as r\nrelu = lambda x: r(x) + 1",
    )
    run = offline.pytest("-k", "network")
    assert run.code == 1
    assert "waits for" not in run


def test_prints_show_once_and_cannot_drive_the_terminal(offline):
    offline.answer(softmax=softmax_that("print('\\x1b[2J' + 'here'); return logits"))
    offline.environment["CI"] = "true"  # where pytest's summary is not cut short
    report = offline.pytest(SOFTMAX).text
    assert report.count("\\x1b[2Jhere") == 1
    assert "\x1b" not in report


def test_selection_stopping_and_reruns_work_as_usual(offline):
    offline.solve("dense_forward", "mse")
    offline.answer(relu="", softmax=COLUMN_SOFTMAX)
    assert "1 failed, 1 passed in" in offline.pytest("-x")
    assert re.match(r"1 failed(, \d+ deselected)? in", offline.pytest("--lf").text.splitlines()[-1])
    assert offline.pytest("-k", "mse").code == 0
    assert offline.pytest("exercises/mse.py").code == 0
    for folder in ("exercises", "tests"):
        assert "2 failed, 2 passed, 3 to do" in offline.pytest(cwd=folder)


def test_answers_and_solutions_stand_in_for_the_exercises(offline, tmp_path):
    elsewhere = write_files(tmp_path / "elsewhere", {"softmax.py": RIGHT_SOFTMAX})
    assert offline.pytest("--answers", elsewhere, "-k", "softmax").code == 0
    assert offline.pytest(SOFTMAX, "--answers", elsewhere).code == 0
    assert "7 passed" in offline.pytest("--solutions")
    assert "is not a folder" in offline.pytest("--answers=nowhere")


def test_a_debugger_reaches_the_learners_frame(offline):
    offline.answer(softmax=softmax_that("mine = 6 * 7; breakpoint()"))
    stopped = offline.pytest(SOFTMAX, typed="import time; time.sleep(0.3)\np mine + 1\nq\n")
    assert "43" in stopped
    assert stopped.code != 0
    offline.answer(softmax=softmax_that("mine = 6 * 7; raise ValueError"))
    assert "(Pdb) 44" in offline.pytest(SOFTMAX, "--pdb", typed="p mine + 2\nq\n")
    offline.answer(softmax=COLUMN_SOFTMAX)
    assert "(Pdb) 2.0" in offline.pytest(
        SOFTMAX, "--pdb", typed="p float(softmax(np.ones((2, 2))).sum())\nq\n"
    )


@pytest.mark.slow
def test_the_time_limit_is_lifted_in_a_debugger(offline):
    offline.answer(softmax=softmax_that("if not seen: seen.append(1); breakpoint()", "seen = []"))
    spin = "!exec('from time import process_time as t\\ns = t()\\nwhile t() < s + 5: pass', {})"
    assert "1 passed" in offline.pytest(SOFTMAX, typed=f"{spin}\nc\n")


def test_a_changed_check_file_is_stale_but_line_endings_are_not(offline):
    offline.solve("softmax")
    path = offline / SOFTMAX
    path.write_bytes(path.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    assert offline.pytest(SOFTMAX).code == 0
    path.write_bytes(path.read_bytes() + b"# more")
    run = offline.pytest(SOFTMAX)
    assert run.code == 1
    assert "kata build softmax" in run


def test_many_lent_answers_are_listed_as_in_a_sentence(tmp_path):
    course = Folder.course(tmp_path)
    course.solve("network_forward")
    run = course.pytest("-k", "network", "--quick")
    assert "answers to dense_forward, relu and softmax were lent" in run
