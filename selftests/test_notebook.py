"""The notebook functions, in a real kernel that stands in no course."""

import pytest
from jupyter_client.manager import start_new_kernel

from driving import COLUMN_SOFTMAX, COLUMNS, Run, softmax_that, solution_text


@pytest.fixture(scope="module")
def cell(tmp_path_factory):
    manager, client = start_new_kernel(cwd=str(tmp_path_factory.mktemp("notebook")))

    def run(code):
        shown = []

        def collect(message):
            content = message["content"]
            shown.append(content.get("text", "") + content.get("data", {}).get("text/plain", ""))

        reply = client.execute_interactive(
            code, output_hook=collect, allow_stdin=False, timeout=120
        )
        return Run(reply["content"]["status"], "".join(shown) + reply["content"].get("evalue", ""))

    run("import nnkata")
    yield run
    client.stop_channels()
    manager.shutdown_kernel(now=True)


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


def test_a_wrong_earlier_cell_is_blamed(cell):
    for text in (solution_text("relu"), solution_text("dense_forward"), COLUMN_SOFTMAX):
        cell(text)
    lines = solution_text("network_forward").splitlines()
    cell("\n".join(line for line in lines if not line.startswith("from ")))
    assert "waits for softmax" in cell("nnkata.verify(predict)")


def test_a_misspelt_name_gets_a_suggestion(cell):
    assert "Did you mean softmax?" in cell("nnkata.show('sofmax')")
