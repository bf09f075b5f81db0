"""Finding one's way: chapters, optional exercises, progress by function, and labs as rewards."""

import pytest

from driving import Folder, solution_text
from labelled import COURSE, RECORDINGS
from nnkata.course import labs
from test_watch import Watching

NAMES = ["dense_forward", "relu", "sigmoid", "param_count", "model_summary", "network_forward"]
HALF_A_RELU = """import numpy as np
def relu(x): return np.maximum(x, 0)  # mine
def relu_backward(x, grad_out):
    return grad_out
"""


@pytest.fixture
def layers(tmp_path, no_tensorflow):
    course = Folder.course(tmp_path, [*NAMES, "mse"], labs=True)
    course.environment["PYTHONPATH"] = str(no_tensorflow)
    return course


def test_every_chapter_is_introduced_and_nothing_needs_an_optional_exercise():
    assert COURSE.introductions.keys() == COURSE.chapters.keys()
    needed = {each for name in COURSE.exercises for each in RECORDINGS[name].about.prerequisites}
    needed.update(labs.named(COURSE, "fashion").needs())
    optional = {name for name, each in COURSE.exercises.items() if each.optional}
    assert optional
    assert not optional & needed


def test_a_chapter_is_introduced_only_on_arrival(layers):
    opening = "A line has one input and one output."
    assert opening in layers.kata()
    assert opening in layers.kata("check", "layers")
    layers.solve("dense_forward")
    assert opening not in layers.kata()


def test_an_optional_exercise_is_passed_over_until_it_is_written(layers):
    assert "is not optional" in layers.kata("skip")
    layers.solve("dense_forward", "relu", "sigmoid", "softmax", "param_count")
    assert "To pass over it, run `kata skip`" in layers.kata()
    assert "network_forward: to do" in layers.kata("skip")
    assert "skipped model_summary (optional)" in layers.kata("list")
    layers.solve("network_forward", "mse")
    assert "the whole course, but for what you passed over" in layers.kata()
    layers.answer(model_summary="def model_summary(input_shape, units, normalize): return 0")
    assert "model_summary:" in layers.kata()


def test_a_handout_has_nothing_optional_since_all_of_it_is_graded(layers, tmp_path):
    layers.kata("init", tmp_path / "handout", "--no-solutions")
    listed = Folder(tmp_path / "handout").kata("list")
    assert "model_summary" in listed
    assert "optional" not in listed


def test_watch_stays_with_what_is_named_and_borrows_the_rest(layers):
    watch = Watching(layers, "network_forward")
    layers.solve("network_forward")
    watch.expect("were lent to network_forward")
    layers.answer(mse="def mse(y_true, y_pred): return 0")
    layers.answer(network_forward=solution_text("network_forward") + "\n\n# again\n")
    watch.expect("1 of 1 done")
    assert watch.ends_cleanly(lambda: watch.press("q"))
    assert "no exercise" in layers.kata("watch", "nothing")


def test_watch_skips_with_a_key(layers):
    watch = Watching(layers, "model_summary", "mse")
    watch.press("s")
    watch.expect("mse: to do")
    assert watch.ends_cleanly(lambda: watch.press("q"))


def test_a_chapter_is_listed_by_function(layers):
    layers.answer(relu=HALF_A_RELU)
    listed = layers.kata("list", "layers")
    assert "failing relu <- you are here done relu() failing relu_backward()" in listed
    assert "to do network_forward() to do predict()" in listed
    assert "mse" not in listed


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_one_function_is_reset_and_the_other_is_kept(layers, ending):
    written = HALF_A_RELU.replace("\n", ending).encode()
    layers.answer(relu=written)
    assert layers.kata("reset", "relu_backward").code == 0
    assert (layers / "exercises/relu.py").read_bytes().startswith(written.split(b"def relu_b")[0])
    assert [each.read_bytes() for each in (layers / "backups").iterdir()] == [written]
    assert "done relu() to do relu_backward()" in layers.kata("list", "relu")


def test_a_file_that_cannot_be_parsed_is_not_reset_in_part(layers):
    layers.answer(relu=HALF_A_RELU + "((")
    assert "syntax error" in layers.kata("reset", "relu_backward")
    assert (layers / "exercises/relu.py").read_text() == HALF_A_RELU + "(("


def test_a_chapter_is_reset_with_its_hints(layers):
    layers.solve("relu", "sigmoid", "mse")
    layers.kata("hint", "relu")
    layers.kata("reset", "layers")
    assert "1 of 8 done" in layers.kata("list")
    assert "hint 2" not in layers.kata("hint", "relu")


def test_a_lab_is_announced_once_and_asks_only_for_what_its_options_use(layers):
    layers.solve("dense_forward")
    assert "locked lab neuron, which needs sigmoid" in layers.kata("list")
    layers.solve("sigmoid")
    layers.answer(relu="def relu((")
    assert "Unlocked: `kata lab neuron`" in layers.kata("check", "sigmoid")
    assert "Unlocked" not in layers.kata("check", "sigmoid")
    assert "ready lab neuron" in layers.kata("list")
    assert layers.kata("lab", "neuron").code == 0
    for option in (["--activation", "relu"], ["--activation=relu"]):
        assert "still needs these exercises: relu To" in layers.kata("lab", "neuron", *option)
    borrowed = layers.kata("lab", "neuron", "--activation", "relu", "--borrow")
    assert borrowed.code == 0
    assert "Model answers stand in for: relu." in borrowed
