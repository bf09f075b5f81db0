"""`kata init`: handouts, updates, and the installed package."""

import ast
import gzip
import os
import shutil
import sys

import numpy
import pytest

import grading
from driving import COLUMN_SOFTMAX, COLUMNS, Folder, write_files
from references import ROOT


def formulas():
    """The longer statements of the solutions' functions, given code aside."""
    for path in (ROOT / "solutions").glob("*.py"):
        text = path.read_text(encoding="utf-8")
        for function in ast.parse(text).body:
            if isinstance(function, ast.FunctionDef) and "# given" not in ast.get_source_segment(
                text, function
            ):
                for statement in function.body[1:]:
                    code = ast.get_source_segment(text, statement)
                    if len(code) >= 30 and "np." in code:
                        yield code


def test_a_handout_holds_no_solution_and_still_teaches(tmp_path):
    assert Folder(ROOT).kata("init", tmp_path, "--no-solutions").code == 0
    paths = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert not [p for p in paths if p.suffix == ".pyc" or {"solutions", "selftests"} & set(p.parts)]
    texts = [
        gzip.decompress(p.read_bytes()) if p.suffix == ".gz" else p.read_bytes() for p in paths
    ]
    everything = b"\n".join(texts)
    assert [code for code in formulas() if code.encode() in everything] == []
    assert (tmp_path / ".github/workflows/grade.yml").exists()

    handout = Folder(tmp_path, {"PYTHONPATH": str(tmp_path / "src")})
    handout.answer(softmax=COLUMN_SOFTMAX)
    assert COLUMNS in handout.kata()
    assert "hint 1" in handout.kata("hint")
    assert "without its solutions" in handout.kata("solution", "softmax")
    assert "stub again" in handout.kata("reset", "softmax")


def test_only_brings_the_prerequisites(course, tmp_path):
    course.kata("init", tmp_path / "new", "--only", "network_forward,losses")
    names = {path.stem for path in (tmp_path / "new/exercises").iterdir()}
    assert names == {"dense_forward", "relu", "softmax", "network_forward", "mse"}
    assert "0 of 5 done" in Folder(tmp_path / "new").kata()


@pytest.mark.slow
def test_an_update_keeps_answers_and_copies_of_other_edits(course, tmp_path):
    learner = Folder(tmp_path / "learner")
    course.kata("init", learner.root, "--no-solutions", "--only", "relu,softmax,sigmoid")
    learner.answer(softmax="# my work")
    learner.edit("conftest.py", "import pytest", "import pytest  # my edit")

    for name in ("softmax", "sigmoid"):
        course.edit(f"solutions/{name}.py", "In Keras", "Corrected. In Keras")
    course.edit("tests/test_relu.py", "HINTS =", "# corrected\nHINTS =")
    assert course.kata_here("build").code == 0
    run = course.kata("init", learner.root, "--only", "mse")

    assert (learner / "exercises/softmax.py").read_text() == "# my work"
    assert "Corrected" in (learner / "exercises/sigmoid.py").read_text()
    assert "corrected" in (learner / "tests/test_relu.py").read_text()
    assert [path.name for path in (learner / "backups").rglob("*.py")] == ["conftest.1.py"]
    assert "backups/conftest.1.py" in run.text.replace("\\", "/")
    assert not (learner / "solutions").exists()
    assert "0 of 4 done" in learner.kata()


def test_an_update_keeps_an_own_exercise_whose_name_a_new_release_uses(course, tmp_path):
    own = Folder(tmp_path / "own")
    Folder.course(tmp_path / "earlier", ["relu"]).kata("init", own.root)
    assert own.kata("new", "softmax").code == own.kata_here("build").code == 0
    before = {path: path.read_bytes() for path in own.root.glob("[est]*/**/*softmax.*")}
    assert len(before) >= 4

    for _ in range(2):
        run = course.kata("init", own.root)
        assert "its own softmax, so it does not get the new softmax, network_forward" in run
        assert {path: path.read_bytes() for path in before} == before
    assert "0 of 6 done" in own.kata()


def test_a_learner_takes_all_of_a_newer_handout_and_loses_nothing_to_an_older(course, tmp_path):
    old, new = Folder(tmp_path / "old"), Folder(tmp_path / "new")
    course.kata("init", old.root, "--no-solutions", "--only", "relu")
    course.edit("pyproject.toml", "pass_mark = 100", "pass_mark = 70")
    course.kata("init", new.root, "--no-solutions", "--only", "relu,mse")
    old.edit("pyproject.toml", 'title = "nnkata"', 'title = "Mine"')
    older = Folder(shutil.copytree(old.root, tmp_path / "older"))
    new.edit("src/nnkata/errors.py", "class ", "# a newer engine\nclass ")
    assert "2 exercises" in new.kata("init", old.root)
    assert "a newer engine" in (old / "src/nnkata/errors.py").read_text()
    assert "2 exercises" in older.kata("init", new.root)
    settings = (old / "pyproject.toml").read_text()
    assert "pass_mark = 70" in settings
    assert '"Mine"' in settings


def test_an_unbuilt_change_is_not_handed_out(course, tmp_path):
    course.edit("solutions/relu.py", "In Keras", "New. In Keras")
    assert "Run `kata build` first" in course.kata("init", tmp_path / "new")


def test_another_project_is_not_overwritten(course, tmp_path):
    other = write_files(tmp_path / "other", {"pyproject.toml": "[project]"})
    assert course.kata("init", other).code == 1
    assert [path.name for path in other.iterdir()] == ["pyproject.toml"]


@pytest.mark.skipif(sys.platform == "win32", reason="uses a POSIX environment's layout")
@pytest.mark.slow
def test_the_wheel_works_outside_the_checkout(tmp_path):
    """In an environment of its own, which borrows the other libraries from this one."""
    here = Folder(tmp_path)
    assert (
        here.run(
            sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=ROOT
        ).code
        == 0
    )
    assert here.run(sys.executable, "-m", "venv", "venv").code == 0
    python = tmp_path / "venv/bin/python"
    assert here.run(python, "-m", "pip", "install", "--no-deps", *tmp_path.glob("*.whl")).code == 0
    [packages] = tmp_path.glob("venv/lib/*/site-packages")
    (packages / "borrowed.pth").write_text(os.path.dirname(numpy.__path__[0]))  # noqa: PTH120
    kata = tmp_path / "venv/bin/kata"

    assert "def softmax" in here.run(python, "-c", "import nnkata; nnkata.show('softmax')")
    assert here.run(kata, "init", "course").code == 0
    course = Folder(tmp_path / "course")
    assert "elementwise: to do" in course.run(python, "-m", "pytest")
    assert course.run(kata, "lab", "fashion", "--solutions", "--epochs", "1").code == 0
    assert course.run(kata, "new", "square").code == 0
    assert "1 sound, 0 not" in course.run(kata, "build")

    copy = packages / "nnkata/bundled/solutions/softmax.py"
    write_files(
        tmp_path / "class",
        {"a/softmax.py": copy.read_bytes(), "b/softmax.py": f"exec(open('{copy}').read())"},
    )
    graded = here.run(python, *grading.command("class", "out", "--only", "softmax")[1:])
    assert f"softmax {1 if grading.can_confine() else 2} of 2 pass" in graded


@pytest.mark.parametrize("options", [(), ("--no-solutions",)])
def test_an_interrupted_init_is_finished_as_it_was_meant(course, tmp_path, options):
    new = write_files(tmp_path / "new", {"tests/recordings/softmax.jsonl.gz/in the way": ""})
    assert course.kata("init", new, *options).code == 1
    shutil.rmtree(new / "tests/recordings/softmax.jsonl.gz")
    assert course.kata("init", new).code == 0
    assert (new / "solutions").exists() == (not options)
    assert "0 of 7 done" in Folder(new).kata()
