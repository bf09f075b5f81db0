"""Using the commands as their users do, in a folder of the test's own."""

import os
import subprocess
import sys
import textwrap
import time
from contextlib import chdir
from dataclasses import dataclass, field
from pathlib import Path

from click.testing import CliRunner

from nnkata import cli
from nnkata.course import bundle, manifest
from references import ROOT

SMALL = ["relu", "sigmoid", "softmax", "dense_forward", "network_forward", "mse", "dense_backward"]
RIGHT_SOFTMAX = (ROOT / "solutions" / "softmax.py").read_text(encoding="utf-8")
COLUMN_SOFTMAX = RIGHT_SOFTMAX.replace("axis=-1", "axis=0")
COLUMNS = "Your columns sum to 1, but each row should. Which axis do you sum over?"


def softmax_that(statement, at_import=""):
    """A right softmax, but for one statement, which is on line 5."""
    body = textwrap.indent(statement, "    ")
    return (
        f"import numpy as np\n{at_import}\n\ndef softmax(logits):\n{body}\n"
        "    e = np.exp(logits - logits.max(-1, keepdims=True))\n"
        "    return e / e.sum(-1, keepdims=True)\n"
    )


def solution_text(name):
    return (ROOT / "solutions" / f"{name}.py").read_text(encoding="utf-8")


def write_files(root, contents):
    for name, data in contents.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return root


def wait_for(condition, what):
    for _ in range(2400):
        if found := condition():
            return found
        time.sleep(0.05)
    raise AssertionError(f"never happened: {what() if callable(what) else what}")


@dataclass
class Run:
    code: int
    text: str

    def __contains__(self, words):
        """However the lines were wrapped."""
        return " ".join(words.split()) in " ".join(self.text.split())

    def __repr__(self):
        return f"exit {self.code}\n{self.text}"


@dataclass
class Folder:
    root: Path
    environment: dict = field(default_factory=dict)

    @classmethod
    def course(cls, root, names=SMALL, labs=False):
        whole = manifest.load(ROOT)
        contents = bundle.for_learning(whole, whole.select(names), solutions=True)
        left_out = ("src/",) if labs else ("src/", "labs/")
        needed = {k: v for k, v in contents.items() if not k.startswith(left_out)}
        return cls(write_files(root, needed))

    def __truediv__(self, name):
        return self.root / name

    def answer(self, **answers):
        write_files(self.root / "exercises", {f"{name}.py": v for name, v in answers.items()})

    def solve(self, *names):
        self.answer(**{name: solution_text(name) for name in names})

    def edit(self, name, old, new):
        text = (self / name).read_text(encoding="utf-8")
        assert old in text
        (self / name).write_text(text.replace(old, new), encoding="utf-8")

    def start(self, *command, cwd=".", **options):
        left_out = ("PYTEST_", "GITHUB_", "PYTHONDONTWRITEBYTECODE")
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(left_out)}
        return subprocess.Popen(
            list(map(str, command)),
            cwd=self.root / cwd,
            env=inherited | {"PYTHONIOENCODING": "utf-8"} | self.environment,
            **{"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
            | options,
        )

    def run(self, *command, typed="", cwd="."):
        with self.start(*command, cwd=cwd) as process:
            try:
                output, _ = process.communicate(typed.encode(), timeout=400)
            finally:
                process.kill()
        return Run(process.returncode, output.decode(errors="replace").replace("\r\n", "\n"))

    def kata(self, *arguments, **options):
        return self.run(sys.executable, "-m", "nnkata", *arguments, **options)

    def kata_here(self, *arguments):
        """In this process, which loads TensorFlow or Matplotlib once for all its tests."""
        with chdir(self.root):
            result = CliRunner().invoke(cli.main, [*map(str, arguments)], catch_exceptions=False)
        return Run(result.exit_code, result.output)

    def pytest(self, *arguments, **options):
        return self.run(sys.executable, "-m", "pytest", *arguments, **options)
