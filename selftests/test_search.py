"""The second net: fresh inputs, against live TensorFlow."""

import sys

import pytest

from driving import COLUMN_SOFTMAX, Folder, softmax_that, write_files
from nnkata.course import manifest, recording
from references import ROOT

SOFTMAX = "tests/test_softmax.py"


def memoriser():
    """Right on every recorded case of softmax, and on nothing else."""
    checks = recording.read(manifest.load(ROOT).exercises["softmax"]).checks
    table = {
        str(case.call.arguments["logits"].tolist()): case.expected(0).tolist()
        for check in checks
        for case in check.cases
    }
    return softmax_that(
        "return np.array(TABLE.get(str(logits.tolist()), logits))", f"TABLE = {table}"
    )


def forbid_tensorflow(course, folder):
    """TensorFlow seems installed, but importing it fails."""
    write_files(folder, {"tensorflow/__init__.py": "raise RuntimeError"})
    course.environment["PYTHONPATH"] = str(folder)


def test_a_counterexample_is_found_and_then_replayed(course, tmp_path):
    course.environment["TMPDIR"] = str(tmp_path)
    course.answer(softmax=memoriser())
    assert course.pytest(SOFTMAX, "--quick").code == 0
    found = course.pytest(SOFTMAX)
    assert found.code == 1
    assert "on fresh inputs" in found
    assert course.pytest(SOFTMAX, "--quick").code == 1
    course.solve("softmax")
    assert course.pytest(SOFTMAX).code == 0
    assert not [*tmp_path.glob("nnkata-*"), *course.root.glob(".hypothesis")]


@pytest.mark.slow
def test_state_that_shows_only_in_the_search_is_a_plain_failure(course):
    course.answer(
        softmax=softmax_that("n.append(1); logits = logits * (1 + (len(n) > 300))", "n = []")
    )
    run = course.pytest(SOFTMAX)
    assert "kept between calls" in run
    assert "ypothesis" not in run


@pytest.mark.slow
def test_tensorflow_loads_only_for_a_newly_right_answer(course, tmp_path):
    course.solve("softmax", "relu", "dense_forward", "network_forward")
    first = course.pytest("-k", "softmax or network")
    assert "Searching fresh inputs" in first
    assert len(first.text.splitlines()) == 3  # TensorFlow says nothing

    forbid_tensorflow(course, tmp_path / "broken")
    assert course.pytest("-k", "softmax or network").code == 0
    course.edit("exercises/relu.py", "import numpy", "# changed\nimport numpy")
    assert course.pytest("-k", "softmax").code == 0
    assert "does not load" in course.pytest("-k", "network")
    course.answer(softmax=COLUMN_SOFTMAX)
    assert "does not load" not in course.pytest(SOFTMAX)


def test_the_users_keras_settings_change_nothing(tmp_path):
    course = Folder.course(tmp_path / "losses", ["cross_entropy"])
    home = write_files(tmp_path / "keras", {"keras.json": '{"epsilon": 0.001, "backend": "jax"}'})
    course.environment |= {
        "KERAS_HOME": str(home),
        "KERAS_BACKEND": "torch",
        "KERAS_X64_MODE": "off",
    }
    run = course.pytest("--solutions")
    assert "Searching fresh inputs" in run
    assert run.code == 0


@pytest.mark.slow
def test_a_script_may_call_pytest(course):
    """Nothing runs the script a second time, as a multiprocessing helper would."""
    course.solve("softmax")
    script = f"import pytest\nprint('begun')\npytest.main([{SOFTMAX!r}])"
    run = course.run(sys.executable, write_files(course.root, {"run.py": script}) / "run.py")
    assert (run.text.count("begun"), "1 passed" in run) == (1, True)
