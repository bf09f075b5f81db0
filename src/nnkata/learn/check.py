"""`kata check`: the whole verdict on the exercises that are named."""

import math

from nnkata.learn import news
from nnkata.learn.show import tell_of_changed_lessons
from nnkata.learn.workspace import NO_TENSORFLOW, Workspace
from nnkata.render import report, terminal


def check(workspace: Workspace, words: list[str], full: bool) -> bool:
    """Return whether they all pass."""
    names = [exercise.name for exercise in workspace.recordings.select(workspace.course, words)]
    workspace.select(names)
    verdicts = []
    for name in names:
        verdicts.append(workspace.check(name, lambda each: terminal.say(report.searching(each))))
        if name == workspace.course.chapters[workspace.course.exercises[name].chapter][0].name:
            news.introduce(workspace, verdicts[-1])
        terminal.show(verdicts[-1], locate=workspace.judge.located, spare=-math.inf if full else 1)
    if any(each.passed for each in verdicts):
        news.announce(news.unlocked_labs(workspace))
    tell_of_changed_lessons(workspace)
    if not workspace.has_tensorflow and any(each.passed for each in verdicts):
        terminal.say(f"{NO_TENSORFLOW}.")
    return all(each.passed for each in verdicts)
