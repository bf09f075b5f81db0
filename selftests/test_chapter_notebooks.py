"""`kata notebook`: the notebooks in a real kernel, and handed in."""

import json
import re

import pytest

import grading
import labelled
from driving import Folder, solution_text
from labelled import COURSE, RECORDINGS
from notebook_kernel import kernel
from references import ROOT


def code_cells(path, solved=()):
    """The learner writes these answers in the stubs' cells, and saves the notebook."""
    notebook = json.loads(path.read_bytes())
    cells = [each for each in notebook["cells"] if each["cell_type"] == "code"]
    for stub, check in zip(cells, cells[1:], strict=False):
        verified = re.match(r'nnkata.verify\("(\w+)"', "".join(check["source"]))
        if verified and verified[1] in solved:
            code = solution_text(verified[1])
            for each in re.findall(r"(?m)^from \w+ import .*", code):
                code = code if each in "".join(stub["source"]) else code.replace(each, "")
            stub["source"] = code
    path.write_text(json.dumps(notebook), encoding="utf-8")
    return ["".join(each["source"]) for each in cells]


def run_all(path, environment, solved=()):
    with kernel(path.parent, environment) as cell:
        runs = [cell(code) for code in code_cells(path, solved)]
    assert [each.text for each in runs if each.code != "ok"] == []
    return " ".join(" ".join(each.text.split()) for each in runs)


@pytest.mark.slow
def test_a_chapter_is_worked_through_with_its_lab_and_the_next_builds_on_it(tmp_path, offline):
    assert Folder(ROOT).kata("notebook", tmp_path, "--only", "layers,backprop").code == 0
    layers, gradients = tmp_path / "layers.ipynb", tmp_path / "gradients.ipynb"
    untouched = run_all(layers, offline.environment)
    assert "0 of 7 done" in untouched
    assert "still needs these exercises" in untouched
    borrowing = run_all(gradients, offline.environment, ["backprop"])
    assert re.search("Model answers stand in for: dense_forward, relu, softmax_cross", borrowing)
    assert "backprop: all" in borrowing

    solved = run_all(layers, offline.environment, [e.name for e in COURSE.chapters["layers"]])
    assert "7 of 7 done" in solved
    assert solved.count("[a picture]") == 3
    with kernel(tmp_path, offline.environment) as cell:
        setup, answer, check, *_ = map(cell, code_cells(gradients))
        assert "stand in for: softmax_cross_entropy, dense_backward." in setup
        assert "lent" in check
        assert "relu" not in check
        own = cell("backprop(np.ones((1, 1)), np.array([0]), [(np.ones((1, 2)), np.ones(2))])[0]")
        assert (answer.code, own.text[:5]) == ("ok", "0.693")
        assert "hint 1 of" in cell('nnkata.hint("backprop")')
        assert "relu_backward(" in cell('nnkata.solution("backprop")')

    saved = layers.read_bytes()
    assert "left as it is" in Folder(ROOT).kata("notebook", tmp_path, "--only", "layers")
    assert layers.read_bytes() == saved


@pytest.mark.slow
def test_the_saved_notebooks_and_the_labelled_answers_are_graded(tmp_path):
    """In one class, since each needs the whole course's hidden cases."""
    course = Folder(ROOT)
    chosen = [a for n, a in enumerate(labelled.answers()) if a.verdict == "right" or n % 25 == 0]
    labelled.write_class(tmp_path / "class", chosen)
    for learner, solved in {"finished": COURSE.exercises, "untouched": ()}.items():
        course.kata("notebook", tmp_path / "class" / learner, "--url", "https://example.org/c.git")
        for path in (tmp_path / "class" / learner).iterdir():
            assert '"git+https://example.org/c.git"' in code_cells(path, solved)[0]
    results = grading.grade(course, tmp_path / "class", tmp_path / "out", "--seed", 0)
    rows = results["submissions"]
    assert labelled.misgraded(results, chosen) == []
    for learner, status in {"finished": "passed", "untouched": "todo"}.items():
        found = {name: each["status"] for name, each in rows[learner]["exercises"].items()}
        assert found == dict.fromkeys(RECORDINGS.exercises, status)
