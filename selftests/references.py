"""Reaching this course's references and solutions from a test."""

from pathlib import Path

from nnkata.answers import sources
from nnkata.answers.loader import SourceLoader
from nnkata.course import checks, drawing

ROOT = Path(__file__).resolve().parent.parent


def reference(exercise, function):
    """A check file's reference, taking NumPy arguments by name and returning its first form."""
    called = checks.read(ROOT / "tests" / f"test_{exercise}.py").namespace[function]
    return lambda **arguments: drawing.forms(called, arguments)[0]


def solution(exercise):
    """The module solutions/EXERCISE.py."""
    return SourceLoader(sources.read(ROOT / "solutions")).module(exercise)
