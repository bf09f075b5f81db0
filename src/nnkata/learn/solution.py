"""`kata solution`."""

from collections.abc import Callable

from nnkata import files
from nnkata.learn.workspace import Workspace
from nnkata.render import terminal


def solution(workspace: Workspace, word: str, confirm: Callable[[str], bool]) -> None:
    exercise = workspace.recordings.named(word)
    text = files.read_text(workspace.course.solutions_folder() / f"{exercise.name}.py")
    question = f"{exercise.name} does not pass yet. Show the model answer anyway?"
    if workspace.status(exercise.name).passed or confirm(question):
        terminal.code(text)
