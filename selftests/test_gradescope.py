"""The autograder, unpacked and run by its own scripts as Gradescope would."""

import shutil
import sys
import zipfile
from pathlib import Path

import pytest

from driving import COLUMN_SOFTMAX, COLUMNS, Run, softmax_that, solution_text

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs on Linux")


@pytest.mark.slow
def test_the_autograder_builds_grades_and_always_leaves_results(course, gradescope):
    only = "softmax,mse,network_forward"
    assert course.kata("gradescope", "auto.zip", "--only", only).code == 0
    with zipfile.ZipFile(course / "auto.zip") as file:
        lent = {Path(name).stem for name in file.namelist() if "solutions" in name}
        assert lent == {"dense_forward", "relu", "sigmoid"}
        assert file.getinfo("run_autograder").external_attr >> 16 & 0o111
    gradescope.environment["PIP_NO_COMPILE"] = "0"  # to pip, "0" means that it does not compile
    setup = gradescope.unpack(course / "auto.zip").run("bash", "source/setup.sh")
    assert setup.code == 0, setup
    assert gradescope.run(gradescope / "venv/bin/python", "-c", "import tensorflow").code == 1

    def submit(**answers):
        results = gradescope.submit({f"{name}.py": text for name, text in answers.items()})
        assert results["output_format"] == "text"
        tests = results.get("tests", [])
        return results, {test["name"]: Run(test["score"], test["output"]) for test in tests}

    results, tests = submit(
        network_forward=solution_text("network_forward"), softmax=COLUMN_SOFTMAX
    )
    assert results["score"] == 0
    assert COLUMNS in tests["softmax"]
    assert "waits for softmax" in tests["network_forward"]
    assert "No mse.py" in tests["mse"]
    unprivileged = softmax_that("import os; assert os.geteuid() != 0")
    results, tests = submit(network_forward=solution_text("network_forward"), softmax=unprivileged)
    assert results["score"] == 2
    assert "dense_forward and relu were lent" in tests["network_forward"]
    for path in ("source/hidden/softmax.jsonl.gz", "results/results.json"):
        _, tests = submit(softmax=softmax_that(f"open('{gradescope / path}', 'rb')"))
        assert "refused permission" in tests["softmax"]

    shutil.rmtree(gradescope / "venv")
    assert submit()[0]["score"] == 0
