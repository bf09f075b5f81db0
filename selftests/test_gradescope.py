"""The autograder, unpacked and run by its own scripts as Gradescope would."""

import json
import os
import shutil
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest

from driving import COLUMN_SOFTMAX, COLUMNS, Folder, Run, softmax_that, solution_text, write_files

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or os.geteuid() != 0, reason="Gradescope runs as root, on Linux"
)


@pytest.fixture
def root():
    """Not tmp_path, which only its owner may enter."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        yield Path(folder)


def test_the_autograder_builds_grades_and_always_leaves_results(course, root):
    assert course.kata("gradescope", "auto.zip", "--only", "relu,softmax,mse").code == 0
    with zipfile.ZipFile(course / "auto.zip") as file:
        assert not [name for name in file.namelist() if "solutions" in name]
        assert file.getinfo("run_autograder").external_attr >> 16 & 0o111
        file.extractall(root / "source")
    shutil.copy(root / "source/run_autograder", root)
    image = Folder(root)
    setup = image.run("bash", "source/setup.sh")
    assert setup.code == 0, setup
    assert image.run(root / "venv/bin/python", "-c", "import tensorflow").code == 1

    def submit(**answers):
        write_files(root / "submission", {f"{name}.py": text for name, text in answers.items()})
        assert image.run("bash", "run_autograder").code == 0
        results = json.loads((root / "results/results.json").read_text())
        assert results["output_format"] == "text"
        return results, {
            test["name"]: Run(test["score"], test["output"]) for test in results.get("tests", [])
        }

    results, tests = submit(relu=solution_text("relu"), softmax=COLUMN_SOFTMAX)
    assert results["score"] == 1
    assert COLUMNS in tests["softmax"]
    assert "No mse.py" in tests["mse"]
    assert submit(softmax=softmax_that("import os; assert os.geteuid() != 0"))[0]["score"] == 2
    for path in ("source/hidden/softmax.jsonl.gz", "results/results.json"):
        _, tests = submit(softmax=softmax_that(f"open('{root / path}', 'rb')"))
        assert "refused permission" in tests["softmax"]

    shutil.rmtree(root / "venv")
    assert submit()[0]["score"] == 0
