"""`kata skip`."""

from nnkata.errors import KataError
from nnkata.learn import status
from nnkata.learn.workspace import Workspace
from nnkata.render import terminal


def skip(workspace: Workspace, words: list[str]) -> None:
    """Pass over optional exercises, by default the current one, and show what comes next."""
    if words:
        chosen = workspace.recordings.select(workspace.course, words)
    elif focus := status.current(workspace, {}, workspace.course.exercises):
        chosen = [workspace.course.exercises[focus.exercise]]
    else:
        raise KataError("There is nothing left to pass over.")
    names = [each.name for each in chosen if each.optional]
    if not names:
        raise KataError(
            f"{', '.join(words) or chosen[0].name} is not optional. To work on another exercise "
            "or chapter first, use `kata watch NAME` or `kata check NAME`."
        )
    for name in names:
        workspace.skip(name)
    terminal.paragraph(f"Passed over {', '.join(names)}. To come back, just write an answer.")
    terminal.say()
    status.show(workspace)
