"""Every lab, run by the real command in a copy of the course."""

import ast
import gzip
import hashlib
import os
import re
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest

import labelled
from driving import Folder
from nnkata.course import imports, manifest
from nnkata.course.recording import Recordings

ROOT = Path(__file__).resolve().parent.parent
LABS = sorted(path.stem for path in ROOT.glob("labs/*.py"))
FULL_SET = Path("/usr/share/datasets/fashion-mnist")  # from Debian's dataset-fashion-mnist
IMAGES, LABELS = "train-images-idx3-ubyte", "train-labels-idx1-ubyte"

needs_tensorflow = pytest.mark.skipif(not find_spec("tensorflow"), reason="needs TensorFlow")


@pytest.fixture
def course(tmp_path):
    for folder in ("labs", "solutions", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pyc*"))
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    # No test may reach the real download, whatever goes wrong.
    append(tmp_path / "labs/common/fashion_mnist.py", f"URL = '{tmp_path.as_uri()}/nowhere/'")
    return tmp_path


def append(path, code):
    with path.open("a", encoding="utf-8") as file:
        file.write(f"\n{code}\n")


def kata(folder, *words, **variables):
    variables |= {"PYTHONDONTWRITEBYTECODE": "", "COLUMNS": "80", "no_proxy": "127.0.0.1"}
    return subprocess.run(
        [sys.executable, "-m", "nnkata", *map(str, words)],
        cwd=folder,
        env=os.environ | variables,
        capture_output=True,
        encoding="ascii",
        timeout=300,
    )


def lab(folder, *words, plots):
    """Run a lab that should succeed, check what all labs promise, and return its output."""
    result = kata(folder, "lab", *words, "--solutions")
    assert (result.returncode, result.stderr) == (0, "")
    assert max(map(len, result.stdout.splitlines())) <= 80
    saved = re.findall(r"^Saved (plots/\w+\.png)$", result.stdout, re.M)
    assert len(set(saved)) == plots
    assert all((folder / path).read_bytes().startswith(b"\x89PNG") for path in saved)
    return result.stdout


def refusal(folder, *words, **variables):
    result = kata(folder, "lab", *words, "--solutions", **variables)
    assert result.returncode != 0
    assert "Traceback" not in result.stderr
    assert "Warning" not in result.stderr
    return result.stderr


@pytest.fixture
def lab_here(course):
    """For a lab that ends at once, and would spend all its time on imports."""
    yield lambda *words: Folder(course).kata_here("lab", *words, "--solutions")
    for name in [each for each in sys.modules if each.partition(".")[0] == "labs"]:
        del sys.modules[name]


def row(output, start):
    """The numbers that follow `start` on the first line that begins with it."""
    rest = re.search(rf"^ *{re.escape(start)}\s(.*)", output, re.M)[1]
    return [float(number) for number in re.findall(r"-?\d+\.?\d*(?:e[-+]\d+)?", rest)]


def idx(array):
    header = bytes([0, 0, 8, array.ndim]) + np.array(array.shape, ">u4").tobytes()
    return header + array.astype(np.uint8).tobytes()


def tiny_set():
    rng, files = np.random.default_rng(0), {}
    for part, count in (("train", 21), ("t10k", 7)):
        files[f"{part}-images-idx3-ubyte"] = idx(rng.integers(0, 256, (count, 28, 28)))
        files[f"{part}-labels-idx1-ubyte"] = idx(np.arange(count) % 10)
    return files


def folder_of(course, files):
    (course / "idx").mkdir()
    for name, data in files.items():
        if data is not None:
            (course / "idx" / name).write_bytes(data)
    return "idx"


def test_the_list_names_every_lab(course):
    lines = kata(course, "lab").stdout.splitlines()
    assert [line.split()[0] for line in lines[: len(LABS) + 1] if line] == LABS
    assert all(20 < len(line) <= 78 for line in lines[: len(LABS)])


@pytest.mark.parametrize("name", LABS)
@pytest.mark.slow
def test_help_and_the_manual_agree(lab_here, name):
    shown = lab_here(name, "--help").text
    assert shown.startswith(f"Usage: kata lab {name} ")
    manual = (ROOT / "docs/labs.md").read_text(encoding="utf-8")
    section = manual.partition(f"\n## {name}\n")[2].partition("\n## ")[0]
    assert set(re.findall(r"^  (--[\w-]+)", shown, re.M)) == set(
        re.findall(r"`(--[\w-]+)", section)
    )


def test_shared_code_imports_no_exercise_and_no_lab_defines_one():
    exercises = manifest.load(ROOT).exercises
    for path in (ROOT / "labs/common").glob("*.py"):
        assert not imports.of(path.read_bytes()) & exercises.keys(), path

    def functions(paths):
        nodes = (node for path in paths for node in ast.parse(path.read_bytes()).body)
        return {node.name for node in nodes if isinstance(node, ast.FunctionDef)}

    assert not functions(ROOT.glob("labs/**/*.py")) & functions(ROOT.glob("solutions/*.py"))


def test_a_lab_waits_for_unfinished_exercises(course):
    shutil.copytree(course / "solutions", course / "exercises")
    stub = Recordings(manifest.load(course).exercises)["sigmoid"].about.stub
    (course / "exercises/sigmoid.py").write_bytes(stub.encode())
    result = kata(course, "lab", "neuron")
    assert result.returncode == 1
    assert "\n  sigmoid\n" in result.stdout
    assert not (course / "plots").exists()


def test_the_sample_is_small_balanced_and_credited():
    data = ROOT / "labs/data"
    assert sum(path.stat().st_size for path in data.iterdir()) < 3_500_000
    assert re.search("(?s)Zalando SE.*Karpathy", (data / "LICENSE").read_text(encoding="utf-8"))
    for part, each in (("train", 512), ("t10k", 100)):
        labels = gzip.decompress((data / f"{part}-labels-idx1-ubyte.gz").read_bytes())[8:]
        assert np.bincount(list(labels)).tolist() == [each] * 10


def test_fashion_learns_the_sample(course):
    output = lab(course, "fashion", plots=3)
    assert "784-128-64-10: 109,386 parameters" in output
    assert "seconds per epoch" in output
    assert row(output, "Test accuracy:")[0] >= 80


@pytest.mark.skipif(not FULL_SET.is_dir(), reason="needs the full Fashion-MNIST")
@pytest.mark.slow
def test_fashion_learns_the_full_set_which_matches_the_checksums(course):
    shutil.copytree(FULL_SET, course / ".kata/fashion-mnist")
    output = lab(course, "fashion", "--full", plots=3)
    assert "60,000 training and 10,000 test images" in output
    assert row(output, "Test accuracy:")[0] >= 86


def test_fashion_takes_its_options(course):
    options = ["--optimizer", "adadelta", "--hidden", 32, "--epochs", 2, "--batch-size", 50]
    output = lab(course, "fashion", *options, plots=3)
    assert "784-32-10: 25,450 parameters" in output
    assert "adadelta from a learning rate of 1, in batches of 50" in output
    assert re.findall(r"^ +(\d+) ", output, re.M) == ["1", "2"]
    assert row(output, "Test accuracy:")[0] >= 65


def test_fashion_reads_plain_and_gzipped_files_and_saves_where_it_is_run(course):
    files = tiny_set()
    files[f"{IMAGES}.gz"] = gzip.compress(files.pop(IMAGES))
    output = lab(course / folder_of(course, files), "fashion", "--data", ".", plots=3)
    assert "21 training and 7 test images" in output


DAMAGE = {
    f"neither {LABELS} nor {LABELS}.gz": {LABELS: None},
    "does not unpack": {IMAGES: gzip.compress(tiny_set()[IMAGES])[:-100]},
    "does not begin as an idx3 file": {IMAGES: b"<html>Not found, sorry</html>"},
    "should hold 16,464 values, but has 16,463": {IMAGES: tiny_set()[IMAGES][:-1]},
    "holds no data": {IMAGES: idx(np.zeros((0, 28, 28)))},
    "32 x 32, but this lab takes 28 x 28": {IMAGES: idx(np.zeros((21, 32, 32)))},
    "21 images but 20 labels": {LABELS: idx(np.zeros(20))},
    "the label 20": {LABELS: idx(np.arange(21))},
}


@pytest.mark.parametrize("message", DAMAGE)
@pytest.mark.slow
def test_fashion_names_what_is_wrong_with_the_data(course, lab_here, message):
    run = lab_here("fashion", "--data", folder_of(course, tiny_set() | DAMAGE[message]))
    assert (run.code != 0, message in run) == (True, True), run


@pytest.fixture
def server(course):
    """Serves the tiny set on loopback, and points the copy of the course at it."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(name := self.path[1:].removesuffix(".gz"))
            if name not in server.files:
                self.send_error(404)
                return
            self.send_response(200)
            self.end_headers()
            self.wfile.write(gzip.compress(server.files[name]))

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.asked = tiny_set(), []
        sums = {name: hashlib.sha256(data).hexdigest() for name, data in server.files.items()}
        url = f"http://127.0.0.1:{server.server_port}/"
        append(course / "labs/common/fashion_mnist.py", f"URL, SHA256 = {url!r}, {sums}")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_a_download_is_kept_and_only_a_damaged_file_is_fetched_again(course, server):
    assert "21 training" in lab(course, "fashion", "--full", plots=3)
    assert server.asked == list(server.files)
    (course / f".kata/fashion-mnist/{LABELS}.gz").write_bytes(b"damaged")
    lab(course, "fashion", "--full", plots=3)
    assert server.asked == [*server.files, LABELS]


def test_a_bad_download_is_not_kept(course, server):
    server.files[IMAGES] = idx(np.zeros((21, 28, 28)))
    assert "wrong checksum" in refusal(course, "fashion", "--full")
    del server.files[IMAGES]
    assert re.search("Could not download .*404.*\n.*--data", refusal(course, "fashion", "--full"))
    assert not list(course.glob(".kata/fashion-mnist/*"))


@needs_tensorflow
@pytest.mark.slow
def test_keras_follows_the_same_curve(course):
    output = lab(course, "keras", "--epochs", 2, plots=1)
    assert "Total params: 109,386" in output
    for epoch in "12":
        yours, theirs, _ = row(output, epoch)
        assert yours == pytest.approx(theirs, abs=0.005)
    yours, theirs = row(output, "Test accuracy:")
    assert yours > 70
    assert yours == pytest.approx(theirs, abs=2)


def test_keras_says_when_tensorflow_is_missing(course):
    (course / "site").mkdir()
    append(course / "site/sitecustomize.py", "import sys\nsys.modules['tensorflow'] = None")
    path = os.pathsep.join([str(course / "site"), *sys.path])
    assert "needs TensorFlow" in refusal(course, "keras", PYTHONPATH=path)


def test_cnn_learns_the_sample(course):
    output = lab(course, "cnn", "--epochs", 1, "--filters", "8,16", plots=2)
    assert "5,410 parameters" in output
    assert row(output, "Test accuracy:")[0] >= 72


SMALL_GPT = ["gpt", "--width", 32, "--layers", 1, "--context", 16]


def test_gpt_learns_more_than_the_frequencies_of_letters(course):
    output = lab(course, *SMALL_GPT, "--steps", 300, "--batch-size", 32, plots=1)
    assert "1,115,394 characters of 65 kinds" in output
    assert re.findall(r"^Step (\d+):", output, re.M) == ["3", "30", "120", "300"]
    assert 2 < row(output, "Validation loss:")[0] < 2.6  # those alone give 3.35


def test_gpt_learns_a_text_however_it_was_saved_and_measures_its_last_tenth(course):
    def run(data):
        (course / "own.txt").write_bytes(data)
        output = lab(course, *SMALL_GPT, "--steps", 100, "--text", "own.txt", plots=1)
        return row(output, "Validation loss:")[0]

    text = b"the cat sat\n" * 100
    assert run(text) == run(b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n")) < 0.5
    assert run(text + b"xyz" * 44) > 2


@pytest.mark.slow
def test_cnn_and_gpt_learn_the_same_on_other_right_answers(course):
    (course / "own.txt").write_text("the cat sat on the mat\n" * 9)
    cnn = ["cnn", "--epochs", 2, "--filters", "1,2", "--data", folder_of(course, tiny_set())]
    gpt = [*SMALL_GPT, "--steps", 8, "--batch-size", 2, "--context", 4, "--text", "own.txt"]

    def losses():
        of_gpt = row(lab(course, *gpt, plots=1), "Validation loss:")[0]
        return row(lab(course, *cnn, plots=2), "2")[0], of_gpt

    expected = losses()
    for which in (0, 1):
        labelled.replace_solutions(course / "solutions", which)
        assert losses() == pytest.approx(expected, abs=0.02)


def test_regression_reaches_least_squares(course):
    output = lab(course, "regression", plots=1)
    assert "Generated data" in output
    assert "9 trainable, 17 non-trainable" in output
    assert row(output, "Largest gap to least squares:")[0] < 1e-3
    assert row(output, "mean squared error") == pytest.approx([15**2] * 2, rel=0.15)


def test_summary_prints_what_keras_does(course):
    options = ["--sizes", "3072,128,64,16,10", "--input", "32,32,3", "--normalize"]
    output = lab(course, "summary", *options, plots=1)
    assert re.findall(r"\| (\w+ \(\w+\)) +\| (\(.*\)) +\| +([\d,]+) \|", output) == [
        ("normalization (Normalization)", "(None, 32, 32, 3)", "7"),
        ("flatten (Flatten)", "(None, 3072)", "0"),
        ("dense (Dense)", "(None, 128)", "393,344"),
        ("dense_1 (Dense)", "(None, 64)", "8,256"),
        ("dense_2 (Dense)", "(None, 16)", "1,040"),
        ("dense_3 (Dense)", "(None, 10)", "170"),
    ]
    assert " Total params: 402,817 (1.54 MB)\n Trainable params: 402,810 (1.54 MB)" in output
    assert " Non-trainable params: 7 (32.00 B)" in output


def test_losses_prints_the_worked_example(course):
    output = lab(course, "losses", plots=1)
    assert row(output, "classification error") == [0.3333, 0.3333]
    assert row(output, "squared error, summed over classes") == [0.2533, 0.7067]
    assert row(output, "mean squared error, as in Keras") == [0.1267, 0.3533]
    assert row(output, "cross-entropy") == [0.3757, 1.0567]
    assert row(output, "the change") == [-6.9078, -0.002]


def test_descent_shows_each_step_size_and_every_optimizer_finishes(course):
    racers = ["sgd", "momentum", "adagrad", "rmsprop", "adadelta", "adam"]
    output = lab(course, "descent", "--optimizers", ",".join(racers), plots=3)
    names = ["at the start", "too small", "right", "overshooting", "decaying"]
    start, small, right, over, decaying = (np.array(row(output, name)[-2:]) for name in names)
    assert (np.maximum(right, decaying) < 0.05).all()
    assert ((small > 1) & (small < start) & (start < over)).all()
    for name in racers:
        assert re.search(rf"^  {name} .* step \d+ ", output, re.M)


def test_momentum_damps_the_zigzag_and_arrives_sooner_at_the_same_rate(course):
    output = lab(course, "descent", plots=3)
    assert re.findall(r"^  (\w+) .* step \d+ ", output, re.M) == [
        "sgd",
        "momentum",
        "rmsprop",
        "adam",
    ]
    plain_rate, plain_across, plain_arrival, _ = row(output, "sgd")
    rate, across, arrival, _ = row(output, "momentum")
    assert rate == plain_rate
    assert plain_across > 20 * 1.5  # a path with no zigzag would travel 1.5 across
    assert across < plain_across / 4
    assert arrival < plain_arrival / 2


def test_descent_calls_only_the_optimizers_that_race(course):
    for name in ["momentum", "adagrad", "rmsprop", "adadelta", "adam"]:
        script = (course / "labs/descent.py").read_text(encoding="utf-8")
        assert f"import {name}_update  # with --optimizers {name}" in script
        script = script.replace(f"from {name} import {name}_update", f"{name}_update = None")
        (course / "labs/descent.py").write_text(script, encoding="utf-8")
    assert "adam" not in lab(course, "descent", "--optimizers", "sgd", plots=3)


def test_line_reaches_the_best_line(course):
    output = lab(course, "line", plots=1)
    losses = [row(output, f"step {step}")[-1] for step in (0, 1, 3, 10, 200)]
    assert losses == sorted(set(losses), reverse=True)
    assert row(output, "step 200") == pytest.approx(row(output, "best possible"), abs=0.05)
    assert row(output, "step 200")[:2] == pytest.approx([2, 3], abs=0.4)


def test_line_takes_its_options_and_says_when_the_loss_rises(course):
    output = lab(course, "line", "--learning-rate", 0.3, "--steps", 2, "--seed", 1, plots=1)
    assert re.findall(r"^step (\d+)", output, re.M) == ["0", "1", "2"]
    assert "The loss has risen" in output


@pytest.mark.parametrize(("activation", "slope"), [("sigmoid", 1), ("relu", 4)])
def test_neuron_steepens_shifts_and_bends(course, activation, slope):
    output = lab(course, "neuron", "--activation", activation, plots=2)
    assert row(output, "4") == [0, slope, 0]
    assert row(output, "1      -3") == [slope / 4, 3]
    assert row(output, "with no activation") == [0]
    assert row(output, f"with {activation}")[0] > 0.5


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("fashion --hidden 0", "'--hidden': '0' is not a whole number from 1 to 4,096"),
        ("fashion --hidden a,b", "'a' is not a whole number"),
        ("fashion --epochs -1", "'--epochs': '-1' is not a whole number"),
        ("fashion --data nowhere", "'nowhere' does not exist"),
        ("fashion --data labs/data --full", "not both"),
        ("fashion --optimizer sgd --learning-rate 1000", "blown up"),
        (  # in the last step of an epoch
            "fashion --optimizer sgd --learning-rate 1000 --batch-size 3000 --hidden 64,64,64,64",
            "blown up",
        ),
        ("regression --learning-rate nan", "'nan' is not a number"),
        ("regression --raw", "blown up"),
        ("line --learning-rate 0.3", "blown up"),
        ("line --learning-rate 1000", "blown up"),
        ("descent --optimizers sgd,adamm", "'adamm' is not one of sgd, momentum"),
        ("cnn --filters 4", "takes two numbers"),
        ("gpt --heads 5", "--heads 5 does not divide --width 96"),
        ("gpt --text labs/data/shakespeare.txt.gz", "is not UTF-8 text"),
        ("gpt --text labs/common/__init__.py", "It needs at least 320"),
        ("summary --sizes 784", "at least one layer"),
        ("summary --input 32,32,3", "has 3,072 numbers, but the first layer\ntakes 784"),
    ],
)
@pytest.mark.slow
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_bad_options_get_a_message(lab_here, command, message):
    run = lab_here(*command.split())
    assert (run.code != 0, message in run) == (True, True), run


# Appended to a solution: its results become float64 arrays, with no axes for a number.
WIDEN = """
import functools as _functools
import numpy as _np

def _wide(value):
    if isinstance(value, (list, tuple)):
        return type(value)(map(_wide, value))
    is_float = isinstance(value, float) or getattr(value, "dtype", None) == _np.float32
    return _np.array(value, _np.float64) if is_float else value

def _widened(function):
    return _functools.wraps(function)(lambda *a, **k: _wide(function(*a, **k)))

for _name, _function in list(globals().items()):
    if _name[0] != "_" and getattr(_function, "__globals__", None) is globals():
        globals()[_name] = _widened(_function)
"""
TENSORFLOWS_ADAM = """
def adam_update(param, grad, m, v, t, learning_rate=0.001, beta_1=0.9, beta_2=0.999, epsilon=1e-7):
    m, v = m + (grad - m) * (1 - beta_1), v + (grad**2 - v) * (1 - beta_2)
    rate = learning_rate * np.sqrt(1 - beta_2**t) / (1 - beta_1**t)
    return [param - rate * m / (np.sqrt(v) + epsilon), m, v]
"""


@pytest.mark.parametrize(
    ("name", "plots", "start", "low", "high"),
    [
        ("fashion", 3, "Test accuracy:", 80, 100),
        ("regression", 1, "Largest gap to least squares:", 0, 1e-3),
        ("line", 1, "step 200", 1.6, 2.4),
        ("losses", 1, "cross-entropy", 0.3757, 0.3757),
        ("descent", 3, "right               0.35", 0, 1e-9),
    ],
)
@pytest.mark.slow
def test_other_right_answers_work(course, name, plots, start, low, high):
    append(course / "solutions/adam.py", TENSORFLOWS_ADAM)
    for path in course.glob("solutions/*.py"):
        append(path, WIDEN)
    assert low <= row(lab(course, name, plots=plots), start)[0] <= high
