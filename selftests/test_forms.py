"""One table of file forms, through every interface. They must all agree with its labels."""

import shutil
import sys

import pytest

import grading
from driving import Folder, write_files
from forms import BOTH, FORMS, NOTEBOOKS
from notebook_kernel import kernel

LABELS = {name: set(form.passes) for name, form in FORMS.items()}
# pytest reads work by the same code as `kata`, and Gradescope as `kata grade`.
SOME = list(FORMS)[::8]


@pytest.fixture(scope="module")
def blank(tmp_path_factory, no_tensorflow):
    root = tmp_path_factory.mktemp("forms") / "course"
    return Folder(Folder.course(root, BOTH).root, {"PYTHONPATH": str(no_tensorflow)})


@pytest.mark.parametrize("name", FORMS)
def test_kata_and_pytest(blank, tmp_path, name):
    course = Folder(shutil.copytree(blank.root, tmp_path / "course"), blank.environment)
    write_files(course.root, FORMS[name].files)
    listed = course.kata("list")
    assert {each for each in BOTH if f"done {each}" in listed} == LABELS[name], listed
    if name in SOME:
        tested = course.pytest("-v", "-p", "no:hypothesispytest")
        assert {each for each in BOTH if f"::{each} PASSED" in tested} == LABELS[name], tested


def test_kata_grade(tmp_path):
    course = Folder.course(tmp_path / "course", BOTH)
    for name, form in FORMS.items():
        write_files(tmp_path / "class" / name, form.files)
    rows = grading.grade(course, tmp_path / "class", tmp_path / "out")["submissions"]
    assert {name: grading.passes(row) for name, row in rows.items()} == LABELS
    for name, form in FORMS.items():
        assert form.notice in " ".join(rows[name]["notices"]), name
    assert [name for name in ("plain", "wrong", "one file") if rows[name]["notices"]] == []


@pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs on Linux")
@pytest.mark.slow
def test_gradescope(gradescope, tmp_path):
    assert Folder.course(tmp_path, BOTH).kata_here("gradescope", "auto.zip").code == 0
    autograder = gradescope.unpack(tmp_path / "auto.zip").borrow_python()
    for name in SOME:
        results = autograder.submit(FORMS[name].files)
        assert {test["name"] for test in results["tests"] if test["score"]} == LABELS[name], name
        assert FORMS[name].notice in results["output"], name


@pytest.mark.parametrize("name", NOTEBOOKS)
@pytest.mark.slow
def test_a_live_kernel(blank, tmp_path, name):
    with kernel(tmp_path, blank.environment) as cell:
        for text in NOTEBOOKS[name][0]:
            cell(text)
        verdicts = {each: cell(f"import nnkata\nassert nnkata.verify('{each}')") for each in BOTH}
    assert {each for each, run in verdicts.items() if run.code == "ok"} == LABELS[name], verdicts


def test_a_report_names_the_cell(blank, tmp_path):
    write_files(tmp_path / "work", FORMS["the last definition is wrong"].files)
    assert "week1.ipynb, cell 4, line 2" in blank.pytest("--answers", tmp_path / "work")
