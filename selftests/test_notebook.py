"""The notebook functions, in a real kernel that stands in no course."""

import sys

import pytest

from driving import COLUMN_SOFTMAX, COLUMNS, Folder, softmax_that, solution_text, write_files
from notebook_kernel import kernel


@pytest.fixture(scope="module")
def cell(tmp_path_factory):
    with kernel(tmp_path_factory.mktemp("notebook")) as run:
        run("import nnkata")
        yield run


def test_a_stub_can_be_pasted_and_is_to_do(cell):
    for name in ("softmax", "network_forward", "numerical_gradient"):
        assert cell(cell(f"nnkata.show('{name}')").text).code == "ok"
        assert f"{name}: to do" in cell(f"nnkata.verify('{name}')")


def test_the_verdict_and_diagnosis_are_those_of_a_checkout(cell):
    cell(COLUMN_SOFTMAX)
    wrong = cell("nnkata.verify(softmax)")
    assert COLUMNS in wrong
    assert "Result(" not in wrong
    assert "hint 1 of 3" in cell("nnkata.hint('softmax')")
    cell(solution_text("softmax"))
    right = cell("assert nnkata.verify(softmax)")
    assert right.code == "ok"
    assert "on fresh inputs too" in right


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        (softmax_that("input()"), "keyboard"),
        (softmax_that("1 / 0"), "your cell, line 5"),
        (
            softmax_that("return tf.nn.softmax(logits).numpy()", "import tensorflow as tf"),
            "imports",
        ),
        (softmax_that("import scipy"), "imports scipy"),
    ],
)
def test_faults_are_named(cell, code, cause):
    cell(code)
    assert cause in cell("nnkata.verify('softmax')")


def test_a_wrong_earlier_cell_is_lent_its_solution(cell):
    for text in (solution_text("relu"), solution_text("dense_forward"), COLUMN_SOFTMAX):
        cell(text)
    lines = solution_text("network_forward").splitlines()
    cell("\n".join(line for line in lines if not line.startswith("from ")))
    run = cell("assert nnkata.verify(predict)")
    assert run.code == "ok"
    assert "The model answer to softmax was lent" in run


def test_the_notebook_is_left_as_it_was_found(tmp_path):
    state = """str([
        dict(os.environ), os.getcwd(), sys.path, np.geterr(), np.get_printoptions(), calls,
        np.random.get_state(), random.getstate(), sorted(vars(np)), gc.get_freeze_count(),
        [name for name in ("tensorflow", "keras") if name in sys.modules],
    ])"""
    meddling = "calls.append(np.random.rand()); np.set_printoptions(2); np.float = random.random()"
    with kernel(tmp_path) as cell:
        cell("import gc, os, random, sys, nnkata, numpy as np; np.seterr(all='raise'); calls = []")
        cell(softmax_that(meddling))
        cell(f"before = {state}")
        assert "on fresh inputs too" in cell("nnkata.verify('softmax')")
        assert cell(f"assert before == {state}").code == "ok"
        cell(softmax_that("return np.exp(logits * 1e3) / 1e-300"))
        assert "checks pass, and" in cell("nnkata.verify('softmax')")


def test_a_script_can_verify_too(tmp_path, no_tensorflow):
    script = "\n".join(
        [
            "import nnkata",
            COLUMN_SOFTMAX,
            "assert not nnkata.verify(softmax)",
            solution_text("softmax"),
            "assert nnkata.verify('softmax')",
            COLUMN_SOFTMAX,
        ]
    )
    folder = Folder(write_files(tmp_path, {"mine.py": script}), {"PYTHONPATH": str(no_tensorflow)})
    for run in (folder.run(sys.executable, "mine.py"), folder.run(sys.executable, "-c", script)):
        assert run.code == 0, run
        assert COLUMNS in run


def test_a_misspelt_name_gets_a_suggestion(cell):
    assert "Did you mean softmax?" in cell("nnkata.show('sofmax')")
