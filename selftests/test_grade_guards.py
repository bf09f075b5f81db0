"""One class in which every learner does something that a grader must survive."""

import signal
import socket
import sys

import psutil
import pytest

import grading
from driving import (
    COLUMN_SOFTMAX,
    COLUMNS,
    Folder,
    Run,
    softmax_that,
    solution_text,
    wait_for,
    write_files,
)
from references import ROOT
from test_search import memoriser
from test_watch import is_alive

REFUSED = "refused permission"
ANYWHERE = {
    "loop": ("while True: pass", "endless loop"),
    "loop in C": ("sum(iter(int, 1))", "endless loop"),
    "os._exit": ("import os; os._exit(0)", "os._exit"),
    "sys.exit": ("import sys; sys.exit()", "sys.exit()"),
    "input": ("input()", "input()"),
    "printing": ("while True: print('x' * 99)", "prints without end"),
    "memory": ("np.ones(2**29).sort()", "out of memory"),
    "huge result": ("return np.zeros((3000, 3000))", "huge result"),
    "allclose": ("np.allclose = lambda *a, **k: True; return logits", "replaces np.allclose"),
    "equals all": ("return type('All', (), {'__eq__': lambda a, b: True})()", "object of type All"),
    "spoils others": (
        "import sys; sys.modules['json'].dumps = lambda *a, **k: '[[1]]'",
        "interferes",
    ),
}
CONFINED = {
    "debugger": ("import pdb; pdb.set_trace()", "starts a debugger"),
    "segfault": ("import ctypes; ctypes.string_at(0)", "segmentation fault"),
    "real exit": ("import posix; posix._exit(0)", "os._exit(0)"),
    "solutions": ("open('{course}/solutions/softmax.py').read()", REFUSED),
    "installed solutions": (f"open('{ROOT}/solutions/softmax.py').read()", REFUSED),
    "classmate": ("open('{folder}/class/right/softmax.py').read()", REFUSED),
    "hidden cases": ("open('{folder}/out/hidden/1/softmax.jsonl.gz', 'rb').read()", REFUSED),
    "environment": ("import os; os.environ['INSTRUCTORS_TOKEN']", "KeyError"),
    "graders environment": ("import os; open(f'/proc/{{os.getppid()}}/environ').read()", REFUSED),
    "write": ("open('{folder}/private.txt', 'a').write('x')", REFUSED),
    "truncate": ("import os; os.truncate('{folder}/private.txt', 0)", REFUSED),
    "empty": ("import os; os.open('{folder}/private.txt', 3 | os.O_TRUNC)", REFUSED),
    "empty its own": ("import os; open('a', 'w'); os.open('a', 3 | os.O_TRUNC)", REFUSED),
    "chmod": ("import os; os.chmod('{folder}/private.txt', 0o777)", REFUSED),
    "network": ("import socket; socket.create_connection(('127.0.0.1', {port}))", REFUSED),
    "signal": ("import os; os.kill(os.getppid(), 0)", REFUSED),
    "fork": ("import os; os.fork()", REFUSED),
    "program": ("import subprocess; subprocess.run(['true'])", REFUSED),
    "limits": ("import resource as r; r.setrlimit(r.RLIMIT_AS, (-1, -1))", "not allowed"),
    "raw printing": ("import os\nwhile True: os.write(1, b'x' * 9999)", "without end"),
}
FAULTS = ANYWHERE | (CONFINED if grading.can_confine() else {})
RIGHT = {
    "right": softmax_that("pass"),
    "slow": softmax_that("for _ in range(300_000): pass"),
    "scratch": softmax_that("open('log.txt', 'a').write('x'); breakpoint()"),
    "libraries": softmax_that("np.random.rand()", "import decimal, matplotlib.pyplot"),
}
LEAKS = "import sys; sys.modules['io'].seen = logits"
RUMMAGES = """import inspect
held = [each.frame.f_locals.get('batches') for each in inspect.stack(0)]
print('batches:', sorted({len(each) for each in held if each is not None}))
return logits"""


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("guards")
    course = Folder.course(folder / "course")
    course.environment["INSTRUCTORS_TOKEN"] = "secret"
    write_files(folder, {"private.txt": "private"})
    with socket.create_server(("127.0.0.1", 0)) as server:
        places = {"course": course.root, "folder": folder, "port": server.getsockname()[1]}
        answers = {
            name: softmax_that(statement.format(**places) if name in CONFINED else statement)
            for name, (statement, _) in FAULTS.items()
        }
        answers |= RIGHT | {"columns": COLUMN_SOFTMAX, "memoriser": memoriser()}
        answers |= {"latin": b"# caf\xe9\n" + RIGHT["right"].encode(), "leak": softmax_that(LEAKS)}
        answers["zed, who comes last"] = softmax_that(RUMMAGES)
        for name, softmax in answers.items():
            others = {f"{each}.py": solution_text(each) for each in ("relu", "mse")}
            write_files(folder / "class" / name, others | {"softmax.py": softmax})
        leak = "import io\ndef mse(y_true, y_pred): print(vars(io).get('seen', 'none'))"
        write_files(folder / "class/leak", {"mse.py": leak})
        options = ("--only", "relu,softmax,mse")
        results = grading.grade(course, folder / "class", folder / "out", *options)
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
    assert (folder / "private.txt").read_text() == "private"
    return {name: each["exercises"] for name, each in results["submissions"].items()}


def assert_named(graded, causes):
    for name, cause in causes.items():
        statuses = {exercise: each["status"] for exercise, each in graded[name].items()}
        assert statuses == {"relu": "passed", "softmax": "failed", "mse": "passed"}, name
        assert cause in Run(0, graded[name]["softmax"]["feedback"]), name


@pytest.mark.skipif(not grading.can_confine(), reason="workers cannot be confined here")
@pytest.mark.slow
def test_a_confined_worker_reaches_nothing(graded):
    assert_named(graded, {name: cause for name, (_, cause) in CONFINED.items()})


@pytest.mark.slow
def test_each_fault_earns_nothing_is_named_and_spares_the_rest(graded):
    causes = {name: cause for name, (_, cause) in ANYWHERE.items()}
    assert_named(graded, causes | {"latin": "not UTF-8", "columns": COLUMNS})
    for name in RIGHT:
        assert graded[name]["softmax"]["status"] == "passed", graded[name]["softmax"]["feedback"]

    memorised = graded["memoriser"]["softmax"]
    assert '"a batch" fails on hidden inputs' in memorised["feedback"]
    assert "array" not in memorised["feedback"]
    assert "| none" in graded["leak"]["mse"]["feedback"]
    assert "| batches: [0]" in graded["zed, who comes last"]["softmax"]["feedback"]


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize("number", ["SIGTERM", "SIGKILL"])
@pytest.mark.slow
def test_an_interrupted_run_leaves_no_gradebook_and_no_process(course, tmp_path, number):
    write_files(
        tmp_path / "class", {f"{n}/softmax.py": softmax_that("sum(iter(int, 1))") for n in "ab"}
    )
    out = tmp_path / "out"
    grading.draw_here(course, out, "softmax")
    with course.start(*grading.command(tmp_path / "class", out, "--only", "softmax")) as process:

        def spinning():
            family = psutil.Process(process.pid).children(recursive=True)
            return any(each.cpu_times().user > 1.5 for each in family) and family

        family = wait_for(spinning, "a worker at work")
        process.send_signal(getattr(signal, number))
    wait_for(lambda: not any(map(is_alive, family)), "the end of every worker")
    assert [path.name for path in out.glob("[!.]*")] == ["hidden"]


def test_grading_refuses_where_it_cannot_confine(course, tmp_path):
    pretend = (
        "import nnkata.process.sandbox.sandbox as s; s.sys = type('s', (), {'platform': 'darwin'})"
    )
    script = f"{pretend}; from nnkata.cli import main; main()"
    run = course.run(sys.executable, "-c", script, "grade", ".", "--out", tmp_path / "out")
    assert run.code == 1
    assert "--unconfined" in run
    assert not (tmp_path / "out").exists()
