"""Reaching this course's references and solutions from a test."""

from pathlib import Path

from nnkata.course import check_file, drawing, manifest
from nnkata.learn.workspace import Workspace
from nnkata.run import modules

ROOT = Path(__file__).resolve().parent.parent


def reference(exercise, function):
    """A check file's reference, taking NumPy arguments by name and returning its first form."""
    called = check_file.read(ROOT / "tests" / f"test_{exercise}.py").namespace[function]
    return lambda **arguments: drawing.forms(called, arguments)[0]


def solution(exercise):
    """The module solutions/EXERCISE.py."""
    work = Workspace.read(manifest.load(ROOT), ROOT / "solutions").work
    return modules.load(work, {exercise: ["*"]})[exercise]
