"""What an author sees from `kata new` and `kata build`."""

import gzip
import re
from pathlib import Path

import pytest

from driving import Folder, write_files
from nnkata.author.build import build
from nnkata.course import manifest
from nnkata.errors import KataError
from references import ROOT

SOLUTION, CHECKS = "solutions/softplus.py", "tests/test_softplus.py"
MISTAKES = "solutions/mistakes/softplus.toml"
GUIDE = (ROOT / "docs/authoring.md").read_text(encoding="utf-8")
GUIDES_FILES = dict(re.findall(r"`(\S+\.py)`\n\n```python\n(.*?)```", GUIDE, re.DOTALL))


@pytest.mark.slow
def test_the_guides_walk_through(course):
    commands = re.findall(r"```console\nkata (.*)\n```", GUIDE)
    assert course.kata(*commands[0].split()).code == 0
    assert "1 sound, 0 not" in course.kata("build", "--mutate", "softplus")  # the scaffold works
    write_files(course.root, GUIDES_FILES)
    built = course.kata(*commands[1].split())
    assert built.code == 0, built
    assert "logaddexp" not in (course / "exercises/softplus.py").read_text()
    assert "softplus: to do" in course.pytest(CHECKS)
    assert course.pytest(CHECKS, "--solutions", "--quick").code == 0

    write_files(course.root, {MISTAKES: re.search(r"```toml\n(.*?)```", GUIDE, re.DOTALL)[1]})
    assert course.kata("build", "--mutate", "softplus").code == 0
    course.answer(softplus="def softplus(x): return x * (x > 0)")
    assert "sharp corner" in course.pytest(CHECKS)


@pytest.fixture
def draft(tmp_path, monkeypatch):
    """The guide's exercise, unbuilt. These tests build in-process, to load TensorFlow once."""
    course = Folder.course(tmp_path / "course", ["relu"])
    course.edit("pyproject.toml", '"relu"', '"softplus", "relu"')
    write_files(course.root, GUIDES_FILES)
    monkeypatch.chdir(course.root)
    return course


def built(*names, check=False, mutate=False):
    try:
        return "\n".join(map(str, build(manifest.load(Path.cwd()), list(names), check, mutate)))
    except KataError as error:
        return f"FAILED {error}"


ARRAY = 'inputs.array("batch features")'
STRATEGY = '__import__("hypothesis").strategies'


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        (
            CHECKS,
            "softplus(x):",
            "softplus(x, k=1):",
            "the reference's arguments are softplus(x, k=1)",
        ),
        (CHECKS, f"x={ARRAY}", f"xs={ARRAY}", "'xs' is unknown. Did you mean x?"),
        (CHECKS, ARRAY, f"{STRATEGY}.just(float('nan'))", "yields NaN"),
        (CHECKS, ARRAY, f"{STRATEGY}.just({{1}})", "cannot be recorded"),
        (CHECKS, ARRAY, f"{STRATEGY}.nothing()", "a batch"),
        (CHECKS, "tf.nn.softplus(x)", "tf.cast(tf.nn.softplus(x), 'float32')", "float32"),
        (
            CHECKS,
            "softplus(x)\n\n",
            "softplus(tf.cast(tf.cast(x, 'float32'), 'float64'))\n\n",
            "float32",
        ),
        (CHECKS, "tf.nn.softplus", "tf.nn.softplush", "softplush"),
        (CHECKS, "test_any_shape", "any_shape", "must begin with test_"),
        (CHECKS, "test_any_shape", "test_a_batch", "a second check"),
        (CHECKS, "HINTS =", "raise SystemExit\nHINTS =", "SystemExit"),
        (CHECKS, "HINTS", "HINT", "Is HINT misspelt?"),
        (CHECKS, ".sized((1, 3))", ".sized(feature=1)", "Did you mean features?"),
        (CHECKS, "Try the formula.", "Use np.logaddexp(0, x).", "gives away"),
        (SOLUTION, "0.693", "0.7", "is not true"),
        (SOLUTION, "logaddexp(0,", "logaddexp(1,", "does not pass its own checks"),
        (SOLUTION, "import numpy", "from relu import relu\nimport numpy", "comes later"),
        (SOLUTION, "def softplus(x", "def softplus((x", "softplus.py:6"),
        ("pyproject.toml", '"softplus", ', "", "missing from [tool.nnkata.chapters]"),
    ],
)
def test_a_slip_is_named_with_its_file(draft, file, old, new, cause):
    draft.edit(file, old, new)
    report = built()
    assert "FAILED" in report
    assert cause in " ".join(report.split())
    assert file in report
    assert not (draft / "exercises/softplus.py").exists()


@pytest.mark.parametrize(
    ("catalogue", "cause"),
    [
        ('edits = [["nothing", "x"]]', "occurs 0 times"),
        ('edits = [["(0, x)", "(x, 0)"]]', "passes every check"),
        ('edits = [["(0, x)", "(1, x)"]]\nsays = "x"', "Did you mean say?"),
        ('edits = [["(0, x)", "(0, x[99])"]]\nsay = "You take one row."', "only a symptom"),
        (
            'edits = [["(0, x)", "(1, x)"]]\nsay = "One."\n'
            '[[mistake]]\nedits = [["(0, x)", "(x, 1)"]]\nsay = "Two."',
            "must share a sentence",
        ),
    ],
)
def test_a_slip_in_the_catalogue_is_named(draft, catalogue, cause):
    write_files(draft.root, {MISTAKES: f"[[mistake]]\n{catalogue}\n"})
    report = built()
    assert cause in report
    assert MISTAKES in report


def test_weak_checks_show_as_surviving_mutants(draft):
    text = GUIDES_FILES[CHECKS].partition("test_a_batch")[0]
    write_files(
        draft.root, {CHECKS: f'{text}test_big = check(softplus, x=inputs.array("n", 50, 99))'}
    )
    report = built()
    assert report.startswith("ok")
    assert "survives: np.logaddexp(0, x) -> np.logaddexp(1, x)" in report
    assert "FAILED" in built("softplus", check=True, mutate=True)


def test_an_ordinary_test_runs_locally(draft):
    ordinary = "\n\ndef test_own(answer):\n    assert answer.softplus(0.0) > 0\n"
    write_files(draft.root, {CHECKS: GUIDES_FILES[CHECKS] + ordinary})
    assert "earns no points" in built()
    assert "2 passed" in draft.pytest(CHECKS, "--solutions", "--quick")
    assert "1 failed, 1 to do" in draft.pytest(CHECKS)


def test_a_stub_follows_its_solution_but_an_answer_is_left_alone(draft):
    built()
    assert built() == ""
    draft.edit(SOLUTION, "a smooth ReLU", "a rounded ReLU")
    before = {path: path.read_bytes() for path in draft.root.rglob("*") if path.is_file()}
    assert "out of date" in built("softplus", check=True)
    assert before == {path: path.read_bytes() for path in draft.root.rglob("*") if path.is_file()}
    built()
    assert "a rounded ReLU" in (draft / "exercises/softplus.py").read_text()

    draft.answer(softplus="# my work")
    draft.edit(SOLUTION, "a rounded ReLU", "a soft ReLU")
    assert "left alone" in built()
    assert (draft / "exercises/softplus.py").read_text() == "# my work"
    assert "FAILED" not in built(check=True)


def test_a_recording_that_tensorflow_disowns_fails_the_check(draft):
    path = draft / "tests/recordings/relu.jsonl.gz"
    text = gzip.decompress(path.read_bytes())
    path.write_bytes(
        gzip.compress(
            text.replace(
                b'["relu",{"x":{"$array":["f",[2,2],"AAAAAAAA',
                b'["relu",{"x":{"$array":["f",[2,2],"////////',
            )
        )
    )
    assert "disagrees with live TensorFlow" in built("relu", check=True)


def test_the_stub_of_an_interrupted_build_is_nobodys_answer(draft):
    built()
    (draft / "tests/recordings/softplus.jsonl.gz").unlink()
    draft.edit(SOLUTION, "a smooth ReLU", "a rounded ReLU")
    assert "left alone" not in built()
    assert "a rounded ReLU" in (draft / "exercises/softplus.py").read_text()


def test_an_argument_may_be_keyword_only(draft):
    draft.edit(SOLUTION, "x: np.ndarray)", "*, x: np.ndarray)")
    draft.edit(SOLUTION, ">>> softplus(", ">>> softplus(x=")
    draft.edit(CHECKS, "def softplus(x)", "def softplus(*, x)")
    assert built().startswith("ok")
    draft.answer(softplus="def softplus(*, y): pass")
    assert "must stay softplus(*, x)" in draft.pytest(CHECKS)
