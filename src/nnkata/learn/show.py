"""`kata show`, and telling a learner when to look."""

import re

from nnkata.course import lessons
from nnkata.learn.workspace import Workspace
from nnkata.render import terminal


def show(workspace: Workspace, word: str) -> None:
    name = workspace.recordings.named(word).name
    stub = workspace.recordings[name].verify().about.stub
    terminal.code(stub)
    lessons.remember(workspace.course.root, {name: lessons.digest(stub)})


def tell_of_changed_lessons(workspace: Workspace) -> None:
    """An update leaves a begun answer alone, and so also the lesson at its top."""
    stubs = {name: each.about.stub for name, each in workspace.recordings.readable.items()}
    now, seen = (
        {n: lessons.digest(s) for n, s in stubs.items()},
        lessons.seen(workspace.course.root),
    )
    for name in filter(workspace.work.has_begun, stubs):
        text = workspace.work.answers[name].text
        if seen[name] != now[name] if name in seen else _has_another_lesson(text, stubs[name]):
            news = f"The lesson of {name} has changed since you began. Read it: kata show {name}"
            terminal.paragraph(news, fg="cyan")
    lessons.remember(workspace.course.root, now)


def _has_another_lesson(answer: str, stub: str) -> bool:
    """Where nothing is remembered: a docstring that begins as the lesson does, and then differs."""
    own, current = (re.match(r'"""(.*?)"""', each, re.DOTALL) for each in (answer, stub))
    if not (own and current):
        return False
    return own[1][:20] == current[1][:20] and own[1].split() != current[1].split()
