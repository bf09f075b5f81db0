"""An instructor's term, by the commands of docs/grading.md, and the way back to the platforms."""

import csv
import io
import json
import re
import shlex
import shutil
import sys
import xml.etree.ElementTree as ET
import zipfile

import pytest

import grading
from driving import COLUMN_SOFTMAX, RIGHT_SOFTMAX, Folder, solution_text, write_files
from forms import notebook
from grading import zipped
from references import ROOT

GUIDE = (ROOT / "docs/grading.md").read_text(encoding="utf-8")
RIGHT, WRONG = RIGHT_SOFTMAX, COLUMN_SOFTMAX


def table(path):
    return list(csv.reader(io.StringIO(path.read_bytes().decode("utf-8-sig"), newline="")))


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as file:
        return {name: file.read(name) for name in file.namelist()}


@pytest.mark.slow
def test_the_guides_term(tmp_path):
    steps = iter(
        re.findall(r"^kata (.*)", "".join(re.findall(r"```console(.*?)```", GUIDE, re.S)), re.M)
    )
    clone = Folder.course(tmp_path / "clone", ["data"])
    course, out = Folder(tmp_path / "course"), tmp_path / "grades1"

    def step(folder=course):
        words = shlex.split(next(steps))
        run = folder.kata(
            *words, *["--unconfined"] * (words[0] == "grade" and not grading.can_confine())
        )
        assert run.code == 0, run
        return run

    def totals():
        return {row[1]: row[3] for row in table(out / "canvas.csv")[2:]}

    step(clone), step()
    assert "What to hand in" in (tmp_path / "week1/README.md").read_text()
    right = {n: solution_text(n) for n in ("min_max_scale", "flatten", "one_hot", "normalization")}
    small_only = right["flatten"].replace("    return ", "    assert len(x) < 5\n    return ")
    download = {f"bob_4022_{9000 + n}_{k}.py": v for n, (k, v) in enumerate(right.items())}
    download["ann_4021_9100_week1.ipynb"] = notebook(right["one_hot"], "x = 1", "def flatten(x): x")
    download["cy_LATE_4023_9200_work.zip"] = zipped({"exercises/flatten.py": small_only})
    write_files(tmp_path, {"submissions.zip": zipped(download)})
    step()
    assert table(out / "canvas.csv")[:2] == [
        ["Student", "ID", "Section", "Week 1"],
        ["Points Possible", "", "", "10"],
    ]
    assert totals() == {"4021": "2.5", "4022": "10", "4023": "0"}
    judged = (out / "work/ann_4021/week1.ipynb.py").read_text()
    assert "def one_hot" in judged
    assert "x = 1" not in judged
    assert (out / "work/cy_4023/exercises/flatten.py").read_text() == small_only

    adjustments = re.search(r"```csv\n(.*?)```", GUIDE, re.S)[1]
    (out / "adjustments.csv").write_text(adjustments)
    run = step()
    assert "ann_4021: flatten 0 -> 0.5, total 2.5 -> 3.75 - bob_4022: total 10 -> 8" in run
    assert "Answers judged: 0." in run

    checks = (course / "tests/test_flatten.py").read_text().partition("\ntest_")[0]
    easier = 'test_it = check(flatten, x=inputs.array("batch height width"))\n'
    write_files(
        course.root,
        {"tests/test_flatten.py": f"{checks}\n{easier}", "solutions/mistakes/flatten.toml": ""},
    )
    step()
    run = step()
    assert "Marks that changed: - cy_4023: flatten 0 -> 1, total 0 -> 2.5 For your eye" in run
    assert int(re.search(r"Answers judged: (\d+)", run.text)[1]) <= 6
    step()
    assert easier in (tmp_path / "week1/tests/test_flatten.py").read_text()

    write_files(tmp_path, {"late.zip": zipped({f"{k}.py": v for k, v in right.items()})})
    assert "flatten (beneath your adjustment, which still stands) 0 -> 1" in step()
    assert next(steps, None) is None
    assert totals() == {"4021": "8.75", "4022": "8", "4023": "2.5"}
    run = course.run(*grading.command("../submissions.zip", out))
    assert "No mark changed" in run
    assert "Their newer hand-in is kept" in run
    assert (out / "adjustments.csv").read_text() == adjustments

    late = [*grading.command("../late.zip", out), "--learner"]
    assert "Is Ann the learner ann_4021?" in course.run(*late, "Ann")
    assert course.run(*late, "eve_4025").code == 0
    assert totals()["4025"] == "10"

    returned = unzipped((out / "feedback.zip").read_bytes())
    assert set(returned) == {
        "ann_4021_9100_feedback.ipynb",
        "bob_4022_9003_feedback.py",
        "cy_4023_9200_feedback.zip",
    }
    assert (
        "the wrong axis"
        in json.loads(returned["ann_4021_9100_feedback.ipynb"])["cells"][0]["source"]
    )
    assert b"# Week 1: 8 of 10" in returned["bob_4022_9003_feedback.py"]
    compile(returned["bob_4022_9003_feedback.py"], "feedback", "exec")
    assert b"2.5 of 10" in unzipped(returned["cy_4023_9200_feedback.zip"])["feedback.txt"]


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("term")
    download = {
        "Zo\u00eb One_731_assignsubmission_file/softmax.py": RIGHT,
        "Two_732_assignsubmission_file_/softmax.py": WRONG.replace(
            "    return", "    print('<b>')\n    return"
        ),
        "Team A_733_assignsubmission_file_softmax.py": RIGHT,
        "Default group_assignsubmission_file_softmax.py": RIGHT,
    }
    write_files(folder, {"class.zip": zipped(download)})
    course = Folder.course(folder / "course", ["softmax", "mse"])
    grading.grade(course, folder / "class.zip", folder / "out", "--title", "W")
    return folder


@pytest.fixture
def term(first_run, tmp_path, no_tensorflow):
    shutil.copytree(first_run, tmp_path, dirs_exist_ok=True)
    course = Folder(tmp_path / "course", {"PYTHONPATH": str(no_tensorflow)})
    return lambda *options: course.run(
        *grading.command(tmp_path / "class.zip", tmp_path / "out", *options)
    )


@pytest.mark.parametrize(
    "saved",
    [
        "learner,exercise,score,comment\nZo\u00eb One_731,mse,0.5,=good\n",
        "\ufeffLearner;Exercise;Score;Comment\r\n"
        ";;;\r\nZOE\u0308 ONE_731 ;MSE;0,5;=good\r\n;;;\r\n",
        'Table 1\n\nscore,comment,learner,exercise,\n"0,5",=good,Zo\u00eb One_731,mse.py,\n',
        "sep=;\nlearner;exercise;score;comment\n"
        "Zo\u00eb One_731;mse;.5\nZo\u00eb One_731;mse;;=good",
    ],
    ids=["plain", "Excel", "Numbers", "two rows"],
)
def test_adjustments_as_spreadsheets_save_them(term, tmp_path, saved):
    write_files(tmp_path, {"out/adjustments.csv": saved})
    assert "Zo\u00eb One_731: mse 0 -> 0.5, total 1 -> 1.5" in term()
    assert table(tmp_path / "out/grades.csv")[-1][-1] == "mse 0 -> 0.5: =good"
    assert "set mse to 0.5, from 0:\n  =good" in (
        tmp_path / "out/feedback/Zo\u00eb One_731.txt"
    ).read_text("utf-8")


def test_each_wrong_adjustment_is_named_and_nothing_changes(term, tmp_path):
    rows = [
        "Tow_732,mse,1,",
        "",
        "Two_732,sofmax,1,",
        "Two_732,mse,2,",
        "Two_732,,0,5,late",
        "Two_732,,1,",
        "Two_732,total,2,",
    ]
    write_files(
        tmp_path, {"out/adjustments.csv": "\n".join(["learner,exercise,score,comment", *rows])}
    )
    run = term()
    assert run.code == 1
    for words in [
        "row 2: there is no learner called 'Tow_732'. Did you mean Two_732?",
        "row 4: this assignment has no exercise called 'sofmax'. Did you mean softmax?",
        "row 5: the score must be a number from 0 to 1",
        "row 6: it has more cells",
        "row 8: an earlier row",
    ]:
        assert words in run
    assert not (tmp_path / "out/earlier").exists()


@pytest.mark.parametrize(
    ("who", "dates", "comments", "maximum", "half"),
    [
        (
            "Participant ",
            "Last modified (submission),Last modified (grade)",
            ",Feedback comments",
            "30.00",
            "15.00",
        ),
        (
            "Teilnehmer/in",
            "Zuletzt ge\u00e4ndert (Abgabe),Zuletzt ge\u00e4ndert (Bewertung)",
            "",
            "30,00",
            "15,00",
        ),
    ],
)
def test_moodles_worksheet_is_filled_in(term, tmp_path, who, dates, comments, maximum, half):
    people = [
        (731, "Zo\u00eb One", ""),
        (732, "Two", ""),
        (733, "Absent", ""),
        (8, "M", "Team A"),
        (9, "N", "Team A"),
    ]
    lines = [f"Id,Name,Number,Status,Group,Note,Max,Open,{dates}{comments}"]
    lines += [
        f'"{who}{n}",{name},7,ok,{group},,"{maximum}",Yes,-,-{",Mine." * bool(comments)}'
        for n, name, group in people
    ]
    write_files(tmp_path, {"sheet.csv": "\ufeff" + "\r\n".join(lines) + "\r\n"})
    run = term("--worksheet", tmp_path / "sheet.csv")
    assert "Default group: No row of the worksheet" in run
    filled = table(tmp_path / "out/moodle.csv")
    assert [row[5] for row in filled] == ["Note", half, half.replace("15", "0"), "", half, half]
    assert f"\n{lines[3]}\r\n" in (tmp_path / "out/moodle.csv").read_bytes().decode()
    assert filled[2][-1].startswith("Mine.<pre>W: 0 of 2") if comments else filled[2][-1] == "-"
    assert "<b>" not in filled[2][-1]
    shutil.copy(tmp_path / "out/moodle.csv", tmp_path / "sheet.csv")
    for options in (["--worksheet", tmp_path / "sheet.csv"], []):
        assert term(*options).code == 0
        assert table(tmp_path / "out/moodle.csv") == filled
    assert "is not Moodle's" in term("--worksheet", tmp_path / "out/grades.csv")


def test_moodles_feedback_keeps_the_downloads_folders(first_run):
    assert set(unzipped((first_run / "out/feedback.zip").read_bytes())) == {
        "Zo\u00eb One_731_assignsubmission_file/feedback.txt",
        "Two_732_assignsubmission_file_/feedback.txt",
        "Team A_733_assignsubmission_file/feedback.txt",
    }
    assert "Default group: feedback.zip cannot reach" in (first_run / "out/summary.md").read_text(
        "utf-8"
    )


def test_a_learner_who_is_removed_stays_removed(term, tmp_path):
    assert "Two_732: removed, from 0" in term("--remove", "two_732")
    assert "No mark changed" in term()
    assert len(table(tmp_path / "out/grades.csv")) == 4
    assert not (tmp_path / "out/work/Two_732").exists()
    assert (tmp_path / "out/earlier/1/work/Two_732/softmax.py").exists()


def test_a_folder_is_one_assignment(term):
    assert term("--only", "mse").code == 0
    assert "holds another assignment" in term("--only", "softmax")


@pytest.mark.slow
def test_the_gitlab_recipe_heeds_the_pass_mark(course):
    words = re.search(r"- kata (grade .*)", GUIDE)[1].split()
    course.solve("relu")
    course.answer(softmax=WRONG)
    assert course.kata(*words, "--only", "relu,softmax").code == 1
    report = ET.parse(course / re.search(r"junit: (\S+)", GUIDE)[1])
    assert [len(case) for case in report.iter("testcase")] == [0, 1]
    course.edit("pyproject.toml", "pass_mark = 100", "pass_mark = 50")
    assert course.kata(*words).code == 0


@pytest.mark.slow
def test_github_gets_no_more_annotations_than_it_shows(tmp_path):
    course = Folder.course(tmp_path, ["data", "layers"])
    course.answer(**{path.stem: "x = 1" for path in (course / "exercises").iterdir()})
    grading.draw_here(course, course / "grades")
    run = course.kata("grade", ".", "--out", "grades", "--unconfined", "--github")
    assert run.text.count("::error ") == 10
    assert "1 more exercises fail: network_forward" in run


@pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs on Linux")
def test_gradescopes_options(course, gradescope):
    options = ["--only", "mse", "--visibility", "after_due_date", "--time-limit", "40"]
    assert course.kata_here("gradescope", "auto.zip", *options).code == 0
    results = (
        gradescope.unpack(course / "auto.zip")
        .borrow_python()
        .submit({"mse.py": solution_text("mse")})
    )
    assert "timeout 2370 " in (gradescope / "run_autograder").read_text()
    assert (results["visibility"], results["tests"][0]["visibility"]) == ("after_due_date",) * 2
    assert (results["score"], results["output"]) == (1, "")


def test_a_long_selection_gets_a_short_title(tmp_path):
    names = ["relu", "sigmoid", "flatten", "one_hot", "mse"]
    work = write_files(tmp_path / "ann", {"relu.py": solution_text("relu")})
    grades = grading.grade(Folder(ROOT), work, tmp_path / "out", "--only", ",".join(names))
    assert grades["title"] == "nnkata: relu, sigmoid, flatten and 2 more"
