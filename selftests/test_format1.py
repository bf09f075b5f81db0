"""Files that release 0.1.0 wrote, frozen in format1.zip, still open whole."""

import json
import shutil
import sys
import zipfile

import pytest

import grading
from driving import Folder
from references import ROOT

LEAK = "The leak keeps the sign."


@pytest.fixture
def frozen(tmp_path, no_tensorflow):
    with zipfile.ZipFile(ROOT / "selftests/format1.zip") as file:
        file.extractall(tmp_path)
    return Folder(tmp_path, {"PYTHONPATH": str(no_tensorflow)})


@pytest.mark.slow
def test_a_course_with_its_own_exercise_and_catalogue(frozen):
    course = Folder(frozen / "course")
    assert "2 sound, 0 not" in course.kata("build", "--check")
    assert "All is up to date" in course.kata("build")
    assert frozen.pytest("--solutions", cwd="course").code == 0
    assert LEAK in frozen.pytest("--answers", frozen / "class/wrong", cwd="course")


def test_progress_keeps_its_hints_and_counterexamples(frozen):
    assert "hint 3 of 3" in frozen.kata("hint", "leaky", cwd="handout")
    run = frozen.kata(cwd="handout")
    assert '"a batch, on fresh inputs" fails' in run
    assert "1 of 2 done" in run


def test_a_handout_is_brought_up_to_date(frozen):
    before = (frozen / "handout/exercises/leaky.py").read_bytes()
    record = json.loads((frozen / "handout/.kata-init.json").read_text())
    assert "src/nnkata/answers/promises.py" in record["files"]
    gone = frozen / "handout/src/nnkata/answers/promises.py"
    gone.parent.mkdir(parents=True)
    gone.write_text("")
    assert "2 exercises, without solutions" in frozen.kata("init", "../handout", cwd="course")
    assert (frozen / "handout/exercises/leaky.py").read_bytes() == before
    assert not gone.exists()
    settings = (frozen / "handout/pyproject.toml").read_text()
    assert "leaky = 3" in settings
    assert "pyseccomp" in settings


def test_grades_are_the_same_on_the_same_hidden_cases(frozen):
    old = json.loads((frozen / "grades/grades.json").read_text())
    course = Folder(frozen / "course", frozen.environment)
    new = grading.grade(course, frozen / "class", frozen / "grades")
    assert new["seed"] == old["seed"]
    for name, row in old["submissions"].items():
        for exercise, marks in row["exercises"].items():
            for key in ("status", "mistake", "blocked_by"):
                assert new["submissions"][name]["exercises"][exercise][key] == marks[key]
    assert [row["score"] for row in new["submissions"].values()] == [4, 2.5]


@pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs on Linux")
def test_an_autograders_assignment(frozen, gradescope):
    shutil.copytree(frozen / "autograder", gradescope / "source")
    shutil.copy(ROOT / "src/nnkata/grade/autograder/run_autograder", gradescope.root)
    work = {path.name: path.read_bytes() for path in (frozen / "class/right").iterdir()}
    assert gradescope.borrow_python().submit(work)["score"] == 3


def test_a_newer_format_is_refused_and_left_alone(frozen):
    frozen.edit("grades/grades.json", '"format": 1', '"format": 2')
    before = (frozen / "grades/grades.json").read_bytes()
    run = frozen.run(*grading.command("../class", "../grades"), cwd="course")
    assert "needs a newer nnkata" in run
    assert (frozen / "grades/grades.json").read_bytes() == before


@pytest.mark.slow
def test_an_instructors_solution_is_lent_but_cannot_be_printed(frozen):
    course = Folder(frozen / "course")
    course.edit("solutions/relu.py", "np.maximum(x, 0.0)", "np.maximum(x, 0.0) + 0")
    (course / "solutions/mistakes/relu.toml").unlink()
    assert course.kata_here("build").code == 0
    right = (frozen / "class/right/leaky.py").read_text()
    (frozen / "class/right/relu.py").unlink()
    (frozen / "class/wrong/relu.py").unlink()
    prying = "import inspect; code = inspect.getsource(relu); print(code); raise ValueError(code)"
    (frozen / "class/wrong/leaky.py").write_text(right.replace("return relu", f"{prying}; relu"))
    rows = grading.grade(course, frozen / "class", frozen / "out", "--only", "leaky")["submissions"]
    assert (rows["right"]["score"], rows["right"]["exercises"]["leaky"]["lent"]) == (3, ["relu"])
    assert rows["wrong"]["exercises"]["leaky"]["status"] == "failed"
    assert "maximum" not in json.dumps(rows)


def test_old_grades_stand_beside_a_late_hand_in(frozen):
    old = json.loads((frozen / "grades/grades.json").read_text())["submissions"]
    late = shutil.copytree(frozen / "class/right", frozen / "late")
    new = grading.grade(Folder(frozen / "course", frozen.environment), late, frozen / "grades")
    scores = {name: row["score"] for name, row in new["submissions"].items()}
    assert scores == {"late": 4, "right": old["right"]["score"], "wrong": old["wrong"]["score"]}
    assert LEAK in " ".join((frozen / "grades/feedback/wrong.txt").read_text().split())
