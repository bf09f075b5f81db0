"""Classes as instructors receive them, and what they get back."""

import csv
import re
import shutil
import sys
import zipfile

import pytest

import grading
from driving import (
    COLUMN_SOFTMAX,
    COLUMNS,
    RIGHT_SOFTMAX,
    Folder,
    softmax_that,
    solution_text,
    write_files,
)
from forms import notebook
from grading import zipped

RIGHT, WRONG = RIGHT_SOFTMAX, COLUMN_SOFTMAX


@pytest.fixture(scope="module")
def drawn(tmp_path_factory):
    """Hidden cases for the small course, so that the tests below need no TensorFlow."""
    folder = tmp_path_factory.mktemp("drawn")
    grading.grade(Folder.course(folder / "course"), ".", folder / "out", "--seed", "7")
    return folder / "out/hidden"


@pytest.fixture
def out(drawn, tmp_path):
    return shutil.copytree(drawn, tmp_path / "out/hidden").parent


@pytest.fixture
def grade(offline, out, tmp_path):
    def run(contents, path="class", only="softmax"):
        write_files(tmp_path, contents)
        return grading.grade(offline, tmp_path / path, out, "--only", only)

    return run


def scores(results):
    return {name: each["score"] for name, each in results["submissions"].items()}


def notices(results, name):
    return " ".join(results["submissions"][name]["notices"])


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_folders_and_zips_of_every_kind(grade, course, out):
    stub = (course / "exercises/softmax.py").read_bytes()
    results = grade(
        {
            "class/Zo\u00eb, A B/Softmax (2).py": RIGHT,
            "class/deep/week 1/kata/exercises/softmax-1.py": RIGHT,
            "class/zipped.zip": zipped({"x/softmax.py": RIGHT, "__MACOSX/x/._softmax.py": "\0"}),
            "class/clone/nnkata/exercises/softmax.py": stub,
            "class/clone/nnkata/solutions/softmax.py": RIGHT,
            "class/clone/nnkata/conftest.py": "raise SystemExit",
            "class/beside/exercises/softmax.py": stub,
            "class/beside/softmax.py": RIGHT,
            "class/twice/softmax.py": WRONG,
            "class/twice/softmax-2.py": RIGHT,
            "class/twice.zip": zipped({"softmax.py": WRONG}),
            "class/helper/softmax.py": "from tools import softmax",
            "class/helper/tools.py": RIGHT,
            "class/misnamed/sofmax.py": RIGHT.replace("def softmax", "def sofmax"),
            "class/essay/essay.pdf": "words",
            "class/broken.zip": "not a zip",
            "class/escapes.zip": zipped({"../softmax.py": RIGHT}),
            "class/large/softmax.py": RIGHT + "#" * 2**20,
            "class/=1+1/softmax.py": WRONG,
            "class/softmax.py": RIGHT,
            "class/__MACOSX/._x": "",
        }
    )
    passing = {"Zo\u00eb, A B", "deep", "zipped", "beside", "twice", "helper"}
    failing = {"clone", "twice.zip", "misnamed", "essay", "broken", "escapes", "large", "=1+1"}
    assert scores(results) == dict.fromkeys(passing, 1) | dict.fromkeys(failing, 0)
    assert results["seed"] == 7
    assert "softmax.py is not graded" in results["notices"][0]
    for name, cause in {
        "twice": "softmax-2.py is graded, and not softmax.py",
        "twice.zip": "Another submission is called twice",
        "misnamed": "found in sofmax.py",
        "essay": "essay.pdf",
        "broken": "cannot be read as a zip",
        "escapes": "leads outside",
        "large": "larger than 1 MB",
    }.items():
        assert cause in notices(results, name)

    assert (out / "grades.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    table = {row[0]: row[1:4] for row in rows(out / "grades.csv")}
    assert table["'=1+1"] == ["0", "1", "0"]
    assert table["Zo\u00eb, A B"] == ["1", "1", "1"]
    assert results["submissions"]["=1+1"]["exercises"]["softmax"]["mistake"] == COLUMNS
    assert COLUMNS in (out / "feedback/=1+1.txt").read_text(encoding="utf-8")
    assert f"2 x {COLUMNS}" in (out / "summary.md").read_text(encoding="utf-8")


def test_a_canvas_download(grade, out):
    download = {
        "onestudent_LATE_4021_88113_softmax-1.py": RIGHT,
        "onestudent_4022_88114_softmax.py": WRONG,
        "group_1_4023_88115_softmax-3f2b8c1e-1111-2222-3333-444455556666.py": RIGHT,
        "m\u00fcller_4024_88116_work.zip": zipped({"exercises/softmax.py": RIGHT}),
        "linker_4025_link.html": "<a>",
        "again_4026_88117_softmax-3.py": WRONG,
        "again_4026_99000_softmax.py": RIGHT,
        "again_4026_99001_2027_01_notes.txt": "",
    }
    results = grade({"submissions.zip": zipped(download)}, "submissions.zip")
    assert "late" in notices(results, "onestudent_4021")
    header, _, *students = rows(out / "canvas.csv")
    assert header == ["Student", "ID", "Section", "nnkata: softmax"]
    by_id = {row[1]: row[3] for row in students}
    assert by_id == {"4021": "1", "4022": "0", "4023": "1", "4024": "1", "4025": "0", "4026": "1"}


def test_numbers_in_names_do_not_merge_learners(grade, out):
    work = zipped({"softmax.py": RIGHT})
    results = grade(
        {f"class/hw_1_2027_{who}.zip": work for who in "ab"} | {"class/.c/softmax.py": RIGHT}
    )
    assert scores(results) == {"hw_1_2027_a": 1, "hw_1_2027_b": 1, ".c": 1}
    assert not (out / "canvas.csv").exists()


def test_sections_are_split_but_one_learners_folders_are_not(grade):
    work = {f"class/{s}/{who}/softmax.py": RIGHT for s, who in ["xa", "xb", "ya"]}
    work["class/y/b.zip"] = zipped({"softmax.py": WRONG})
    work["class/z.zip"] = zipped({"onestudent_4021_88113_softmax.py": RIGHT})
    work |= {"class/c/old/softmax.py": WRONG, "class/c/week 2/exercises/softmax.py": RIGHT}
    results = grade(work)
    expected = {"x/a": 1, "x/b": 1, "y/a": 1, "y/b": 0, "onestudent_4021": 1, "c": 1}
    assert scores(results) == expected
    assert "several learners" in notices(results, "x/a")


TWO = {"a/softmax.py": RIGHT, "b/softmax.py": WRONG}
NOTEBOOKS = {"a.ipynb": notebook(RIGHT), "b.ipynb": notebook(WRONG)}


@pytest.mark.parametrize(
    "contents",
    [
        TWO | {".git/HEAD": "", "softmax.py": RIGHT},
        {"all.zip": zipped({"inner.zip": zipped(TWO)})},
        {"download/class.zip": zipped(TWO)},
        NOTEBOOKS,
        {"all.zip": zipped({f"week/{name}": text for name, text in NOTEBOOKS.items()})},
        {"a.py": RIGHT, "b/work.ipynb": notebook(WRONG)},
    ],
    ids=["git", "a zip of a zip", "a zip in a folder", "notebooks", "zipped notebooks", "mixed"],
)
def test_learners_are_never_merged(grade, contents):
    assert scores(grade({f"class/{k}": v for k, v in contents.items()})) == {"a": 1, "b": 0}


@pytest.mark.parametrize("inside", [".", "results", "results/week 1"])
def test_results_inside_the_class_are_nobodys(offline, drawn, tmp_path, inside):
    folder = write_files(tmp_path / "class", TWO)
    shutil.copytree(drawn, folder / inside / "hidden")
    for _ in range(2):
        results = grading.grade(offline, folder, folder / inside, "--only", "softmax")
        assert scores(results) == {"a": 1, "b": 0}


def test_canvas_groups_scripts_and_resubmissions(grade, out):
    download = {
        "aaa_1001_5001_softmax.py": RIGHT,
        "bbb_1002_5001_softmax.py": RIGHT,
        "\u092a\u0930\u0940\u0915\u094d\u0937\u093e_1003_5003_softmax.py": RIGHT,
        "team_101_1004_5004_softmax.py": RIGHT,
        "ccc_1005_5005_softmax.py": "from utils import softmax",
        "ccc_1005_4000_utils.py": WRONG,
        "ccc_1005_5006_utils-1.py": RIGHT,
        "ddd_1006_5007_20270102_work.ipynb": notebook(RIGHT),
    }
    grade({"submissions.zip": zipped(download)}, "submissions.zip")
    marks = {row[1]: row[3] for row in rows(out / "canvas.csv")[2:]}
    assert marks == {str(user): "1" for user in range(1001, 1007)}


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_name_that_is_not_utf8_stops_nobody(grade):
    results = grade({"class/a/caf\udce9.py": RIGHT, "class/b\udce9/softmax.py": WRONG})
    assert scores(results) == {"a": 1, "b\\udce9": 0}


def test_a_moodle_download_inside_a_folder(grade, out):
    download = {
        "course/Student One_731_assignsubmission_file/softmax.py": RIGHT,
        "course/Student One_732_assignsubmission_file_/softmax.py": WRONG,
        "course/Default group_assignsubmission_file_softmax.py": RIGHT,
        "course/Student Two_733_assignsubmission_file_softmax.py": RIGHT,
    }
    results = grade({"moodle.zip": zipped(download)}, "moodle.zip")
    assert scores(results) == {
        "Student One_731": 1,
        "Student One_732": 0,
        "Student Two_733": 1,
        "Default group": 1,
    }
    assert not (out / "canvas.csv").exists()


def test_a_zipped_class_folder_and_a_class_of_one(grade, out):
    wrapped = zipped({"class/a/softmax.py": RIGHT, "class/b/notes.txt": "", "class/README": ""})
    assert scores(grade({"all.zip": wrapped}, "all.zip")) == {"a": 1, "b": 0}
    shutil.rmtree(out / ".records")
    (out / "grades.json").unlink()
    assert scores(grade({"one/a/project/exercises/softmax.py": RIGHT}, "one")) == {"a": 1}
    assert scores(grade({"own/softmax.py": RIGHT}, "own")) == {"a": 1, "own": 1}


@pytest.mark.skipif(sys.platform == "win32", reason="links need special rights")
def test_links_are_not_followed(grade, course, tmp_path):
    write_files(tmp_path, {"class/a/relu.py": "", "class/b/relu.py": ""})
    (tmp_path / "class/a/softmax.py").symlink_to(course / "solutions/softmax.py")
    (tmp_path / "class/b/exercises").symlink_to(course / "solutions")
    (tmp_path / "class/c").symlink_to(course / "solutions")
    results = grade({})
    assert scores(results) == {"a": 0, "b": 0}
    assert all("link" in text for text in (notices(results, "a"), *results["notices"]))


def test_an_archive_past_the_limit_is_refused(grade, tmp_path):
    write_files(tmp_path, {"class/fine/softmax.py": RIGHT})
    with zipfile.ZipFile(tmp_path / "class/bomb.zip", "w") as file:
        file.writestr("softmax.py", RIGHT)
        file.getinfo("softmax.py").file_size = 2**30
    results = grade({})
    assert scores(results) == {"fine": 1, "bomb": 0}
    assert "more than 200 MB" in notices(results, "bomb")


def test_points_partial_credit_and_prerequisites(grade, offline, out):
    offline.edit("pyproject.toml", "[tool.nnkata.points]", "[tool.nnkata.points]\nsoftmax = 9")
    work = {
        f"class/a/{n}.py": solution_text(n) for n in ("relu", "dense_forward", "network_forward")
    }
    work["class/a/softmax.py"] = WRONG
    work["class/b/softmax.py"] = softmax_that("if logits.max() > 700: return logits")
    results = grade(work, only="softmax,network_forward")
    assert scores(results) == {"a": 0, "b": 0}
    assert results["submissions"]["a"]["max_score"] == 10
    held_up = results["submissions"]["a"]["exercises"]["network_forward"]
    assert (held_up["blocked_by"], held_up["mistake"]) == ("softmax", None)

    offline.edit("pyproject.toml", "partial_credit = false", "partial_credit = true")
    partial = grade({}, only="softmax")["submissions"]["b"]
    passes, checks = re.search(
        r"(\d+) of (\d+) checks", partial["exercises"]["softmax"]["feedback"]
    ).groups()
    assert 0 < partial["score"] == round(9 * int(passes) / int(checks), 4) < 9
    assert rows(out / "earlier/1/grades.csv")[2][:3] == ["b", "0", "10"]


def test_a_learners_ci_gets_a_table_annotations_and_the_pass_mark(offline, out, tmp_path):
    offline.solve("relu")
    offline.answer(softmax=softmax_that("print('\\n::warning::forged'); raise ValueError('a|b')"))
    offline.environment["GITHUB_STEP_SUMMARY"] = str(tmp_path / "summary.md")
    command = ("grade", ".", "--out", out, "--only", "relu,softmax", "--unconfined", "--github")
    run = offline.kata(*command)
    assert run.code == 1
    [annotation] = [line for line in run.text.splitlines() if line.strip().startswith("::")]
    assert annotation.startswith("::error file=exercises/softmax.py,line=5,title=softmax::")
    assert "| relu | passed | 1 |" in (tmp_path / "summary.md").read_text()
    offline.edit("pyproject.toml", "pass_mark = 100", "pass_mark = 50")
    assert offline.kata(*command).code == 0


@pytest.mark.parametrize(
    ("contents", "expected"),
    [
        (
            {f"{name}.ipynb": notebook(RIGHT) for name in ("Mon/ann", "Mon/bob", "Tue/cy")},
            {"Mon/ann": 1, "Mon/bob": 1, "Tue/cy": 1},
        ),
        (
            {f"{w}_{n}.py": solution_text(n) for w in "ab" for n in ("softmax", "mse")},
            {"a": 2, "b": 2},
        ),
        (
            {f"{n}/{w}.py": solution_text(n) for w in "ab" for n in ("softmax", "mse")},
            {"a": 2, "b": 2},
        ),
        ({"Q1/answer.py": RIGHT, "Q2/answer.py": solution_text("mse")}, {"class": 2}),
        ({f"{name}.ipynb": notebook(RIGHT) for name in ("mse", "bob")}, {"mse": 1, "bob": 1}),
    ],
    ids=[
        "sections of notebooks",
        "prefixes",
        "by exercise",
        "one learner",
        "named like an exercise",
    ],
)
def test_other_layouts(grade, contents, expected):
    assert (
        scores(grade({f"class/{k}": v for k, v in contents.items()}, only="softmax,mse"))
        == expected
    )
