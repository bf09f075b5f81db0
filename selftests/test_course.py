"""This course's content, against the labelled answers."""

import ast
import doctest

import numpy as np
import pytest

import labelled
from labelled import COURSE, RECORDINGS
from nnkata.course import published
from nnkata.render import report
from nnkata.run import modules

ANSWERS = labelled.answers()


@pytest.mark.parametrize("name", COURSE.exercises)
@pytest.mark.slow
def test_right_answers_pass_and_so_does_what_builds_on_them(name):
    builds_on = [name, *RECORDINGS[name].about.prerequisites]
    right = [each for each in ANSWERS if each.verdict == "right" and each.exercise in builds_on]
    assert name in {each.exercise for each in right}
    for answer in right:
        verdict = answer.judged(name)
        is_told_why = answer.exercise != name and verdict.cause == "array-of-objects"
        assert verdict.passed or is_told_why, f"{answer.name}\n{report.text(verdict)}"


def test_the_replay_alone_catches_every_wrong_answer_and_explains_nearly_all():
    wrong = [answer for answer in ANSWERS if answer.verdict == "wrong"]
    verdicts = {each.name: each.judged() for each in wrong}
    assert [key for key, verdict in verdicts.items() if verdict.status != "failed"] == []
    assert sum(bool(verdict.diagnosis) for verdict in verdicts.values()) >= 0.95 * len(wrong)


def test_recordings_are_full_and_small():
    recordings = [RECORDINGS[name] for name in COURSE.exercises]
    assert min(len(check.cases) for each in recordings for check in each.checks) >= 20
    assert sum(len(each.data) for each in recordings) < 5_000_000


def test_every_solution_is_listed_as_published():
    """After a solution changes, add the line that this prints to course/published.txt."""
    unlisted = [each for each in COURSE.exercises.values() if not published.is_published(each)]
    assert [f"{published.digest(e.solution_file.read_bytes())} {e.name}" for e in unlisted] == []


@pytest.mark.parametrize("name", COURSE.exercises)
@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")  # the answers' own
def test_a_lessons_examples_hold_for_any_right_answer(name):
    """What an answer prints for itself is no part of an example's result."""
    about = RECORDINGS[name].about
    for answer in [each for each in ANSWERS if (each.exercise, each.verdict) == (name, "right")]:
        work = answer.judge().work
        [own] = modules.load(work, {name: ["np", *about.functions, *about.to_write]}).values()
        vars(own)["print"] = lambda *_, **__: None
        for node in ast.walk(ast.parse(about.stub)):
            if isinstance(node, (ast.Module, ast.ClassDef, ast.FunctionDef)):
                names = {"np": np} | vars(own) | {"print": print}
                lesson = ast.get_docstring(node) or ""
                test = doctest.DocTestParser().get_doctest(lesson, names, answer.name, None, 0)
                assert doctest.DocTestRunner(verbose=False).run(test).failed == 0
