"""An instructor's own exercises: classes, shared code, hidden checks and sealed handouts."""

import gzip
import json
import re
import shutil
import sys
import textwrap
import zipfile

import pytest

import grading
from driving import Folder, write_files
from forms import notebook
from notebook_kernel import kernel
from references import ROOT
from test_build import built as build_here

SOLUTION = '''"""A layer that scales each feature."""

import numpy as np


class Scale:
    """It keeps its input for the backward pass."""

    def __init__(self, gain: np.ndarray) -> None:  # given
        self.gain = gain

    def forward(self, x: np.ndarray) -> np.ndarray:
        """Return the scaled batch."""
        self.x = x
        return self._scaled(x)

    def backward(self, grad_out: np.ndarray) -> np.ndarray:
        # given grad_out, sum over the batch
        self.grad_gain = (grad_out * self.x).sum(axis=0)
        return self._scaled(grad_out)

    def _scaled(self, values):
        return values * np.tanh(self.gain)
'''
SHARED = "from nnkata import tf\n\n\ndef scaled(x, gain):\n    return x * tf.tanh(gain)\n"
CHECKS = """from nnkata import check, inputs, tf
from shared import scaled


def one_way(answer, gain, x):
    return answer.Scale(gain).forward(x)


def both_ways(answer, gain, x, grad_out):
    layer = answer.Scale(gain)
    layer.forward(x)
    grad_x = layer.backward(grad_out)
    return {"grad_x": grad_x, "grad_gain": layer.grad_gain}


def forward(gain, x):
    return scaled(x, gain)


def backward(gain, x, grad_out):
    return {"grad_x": scaled(grad_out, gain), "grad_gain": tf.reduce_sum(grad_out * x, axis=0)}


GAIN, X = inputs.nonzero("2 * units"), inputs.array("batch 2*units")
test_forward = check(forward, one_way, gain=GAIN, x=X).says("Scale each column.").sized((1, 2))
test_backward = check(backward, both_ways, gain=GAIN, x=X, grad_out=X).sized(units=1)
test_a_secret_size = test_forward.sized(batch=9).hidden()
"""
MISTAKES = """[[mistake]]
name = "mean-for-sum"
edits = [[".sum(", ".mean("]]
say = "Your grad_gain is averaged over the batch."
"""
AVERAGED = SOLUTION.replace(".sum(", ".mean(")
SMALL_ONLY = SOLUTION.replace("self.x = x", "self.x = x; assert len(x) < 9")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    assert "0 exercises" in Folder(ROOT).kata("init", folder / "course", "--empty")
    course = Folder(folder / "course")
    assert "kata new NAME" in course.kata()
    for words in (["scale"], ["moving_average", "--class"]):
        assert course.kata("new", *words).code == 0
    own = {"solutions/scale.py": SOLUTION, "solutions/mistakes/scale.toml": MISTAKES}
    write_files(course.root, own | {"tests/test_scale.py": CHECKS, "tests/shared.py": SHARED})
    course.edit("pyproject.toml", "partial_credit = false", "partial_credit = true")
    run = course.kata_here("build", "--mutate")
    assert "2 sound, 0 not" in run, run
    assert course.kata("init", "../handout", "--no-solutions", "--only", "scale").code == 0
    return folder


@pytest.fixture
def own(built, tmp_path):
    shutil.copytree(built, tmp_path, dirs_exist_ok=True)
    return Folder(tmp_path / "course"), Folder(tmp_path / "handout")


def test_the_guide_shows_what_kata_new_writes(built):
    guide = (ROOT / "docs/authoring.md").read_text(encoding="utf-8")
    assert (built / "course/tests/test_moving_average.py").read_text() in guide


def test_a_stub_keeps_the_skeleton_of_a_class(built):
    stub = (built / "handout/exercises/scale.py").read_text()
    assert stub.count("raise NotImplementedError") == 2
    assert "self.gain = gain" in stub
    assert "Return the scaled batch" in stub
    assert not re.search("_scaled|sum|tanh", stub)


def test_a_failure_is_a_script_that_can_be_pasted(own):
    _, handout = own
    handout.answer(scale=AVERAGED)
    run = handout.pytest("tests/test_scale.py")
    assert "Your grad_gain is averaged" in run
    script = re.search(r"(?s)  gain = .*?layer.grad_gain\n", run.text)[0]
    names = {}
    exec(AVERAGED + textwrap.dedent(script), names)
    assert names["grad_gain"].shape == (2,)
    handout.answer(scale=SOLUTION.replace("def backward", "def back"))
    assert "1 of 2 checks pass" in handout.kata()
    assert "Scale has no method called backward" in handout.kata()
    handout.answer(scale=SOLUTION.replace("return self._scaled(x)", "return x * self.gain**3"))
    assert "Scale each column." in handout.kata()


@pytest.mark.slow
def test_a_hidden_check_runs_only_in_grading(own, tmp_path):
    course, handout = own
    for folder in own:
        folder.answer(scale=SMALL_ONLY)
        assert folder.pytest("tests/test_scale.py").code == 0
    assert "all 2 recorded checks pass" in handout.kata("check", "scale")
    assert grading.grade(handout, ".", tmp_path / "ci")["submissions"]["handout"]["score"] == 1
    work = {
        "small/scale.py": SMALL_ONLY,
        "mean/hw.ipynb": notebook(AVERAGED),
        "right/a.py": SOLUTION,
    }
    rows = grading.grade(course, write_files(tmp_path / "class", work), tmp_path / "out")[
        "submissions"
    ]
    marks = {name: row["exercises"]["scale"] for name, row in rows.items()}
    assert {k: v["score"] for k, v in marks.items()} == {
        "small": 0.6667,
        "mean": 0.6667,
        "right": 1,
    }
    assert '"a secret size" fails on hidden inputs' in marks["small"]["feedback"]
    assert marks["mean"]["cause"] == "mean-for-sum"


def texts(name, data):
    if name.endswith((".zip", ".whl")):
        with zipfile.ZipFile(data) as file:
            return b"".join(texts(each, file.open(each)) for each in file.namelist())
    return gzip.decompress(data.read()) if name.endswith(".gz") else data.read()


def test_no_handout_wheel_or_autograder_holds_the_formula(own, tmp_path):
    course, handout = own
    assert handout.run(sys.executable, "-m", "hatchling", "build", "-t", "wheel").code == 0
    assert course.kata_here("gradescope", "auto.zip").code == 0
    paths = [path for path in handout.root.rglob("*") if path.is_file()]
    everything = b"".join(texts(path.name, path.open("rb")) for path in paths)
    for secret in (b"tanh(", b"reduce_sum(grad_out", b"secret size", b"moving_average"):
        assert secret not in everything.replace(b"kata new moving_average", b"")
    assert not re.search(rb"tanh\(|reduce_sum\(grad", texts(".zip", course / "auto.zip"))


@pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs on Linux")
@pytest.mark.slow
def test_an_autograder_runs_the_hidden_check(own, gradescope):
    assert own[0].kata_here("gradescope", "auto.zip", "--only", "scale").code == 0
    gradescope.unpack(own[0] / "auto.zip").borrow_python()
    assert [gradescope.submit({"scale.py": each})["score"] for each in (SOLUTION, SMALL_ONLY)] == [
        1,
        0.6667,
    ]


def test_a_class_is_verified_in_a_notebook(own):
    with kernel(own[1].root) as cell:
        cell(cell("import nnkata; nnkata.show('scale')").text)
        assert "forward still raises NotImplementedError" in cell("nnkata.verify(Scale)")
        cell(SOLUTION)
        assert cell("assert nnkata.verify(Scale)").code == "ok"


@pytest.mark.slow
def test_a_change_to_shared_code_makes_its_users_stale(own):
    course, _ = own
    course.edit("tests/shared.py", "x * tf.tanh(gain)", "tf.tanh(gain) * x")
    assert "shared.py has changed" in course.pytest("--solutions")
    assert "1 failed, 1 passed" in course.pytest("--solutions", "--quick")


@pytest.mark.slow
def test_a_changed_lesson_is_announced_once(own):
    course, handout = own
    handout.answer(scale="class Other: pass")
    course.edit("solutions/scale.py", "scales each feature", "stretches each feature")
    assert course.kata_here("build").code == course.kata("init", handout.root).code == 0
    assert "The lesson of scale has changed" in handout.kata()
    assert "has changed" not in handout.kata()
    assert "stretches each feature" in handout.kata("show", "scale")
    handout.answer(scale="import numpy")
    assert "`kata show scale` prints the current stub" in handout.kata()
    assert "scale has no hints" in handout.kata("hint")


def test_a_course_of_the_first_release_is_sealed_too(tmp_path, no_tensorflow):
    with zipfile.ZipFile(ROOT / "selftests/format1.zip") as file:
        file.extractall(tmp_path)
    folder = Folder(tmp_path, {"PYTHONPATH": str(no_tensorflow)})
    assert folder.kata("init", "../handout", cwd="course").code == 0
    assert "tf.where" not in (tmp_path / "handout/tests/test_leaky.py").read_text()
    assert "tf.nn.relu" in (tmp_path / "handout/tests/test_relu.py").read_text()
    assert not (tmp_path / "handout/backups").exists()
    wrong = folder.pytest(
        "tests/test_leaky.py", "--answers", tmp_path / "class/wrong", cwd="handout"
    )
    assert "The leak keeps the sign" in wrong
    assert (
        folder.kata("init", "../relu", "--no-solutions", "--only", "relu", cwd="course").code == 0
    )
    assert "leaky" not in json.dumps(json.loads((tmp_path / "relu/.kata-init.json").read_text()))


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("solutions/scale.py", "class Scale:", "class Scale:  # given", "nothing to write"),
        ("solutions/scale.py", "class Scale:", "def extra(): pass\nclass Scale:", "uses extra"),
        (
            "tests/test_scale.py",
            "Scale(gain).forward(x)",
            "Scale(gain).forward(tf.abs(x))",
            "needs tf",
        ),
        (
            "tests/test_scale.py",
            "(forward, one_way,",
            "(one_way, forward,",
            "reference comes first",
        ),
        ("tests/test_scale.py", '{"grad_x": grad_x,', '{"dx": grad_x,', "in the same order"),
        ("tests/test_scale.py", "answer, gain, x)", "answer, x, gain)", "must be the same"),
        ("tests/test_scale.py", "batch 2*units", "batch units/2", "is no axis"),
        ("tests/shared.py", "tf.tanh", "tf.tanhh", "shared.py:5"),
    ],
)
def test_an_authors_mistake_is_named(own, monkeypatch, file, old, new, cause):
    own[0].edit(file, old, new)
    monkeypatch.chdir(own[0].root)
    assert cause in build_here("scale")
