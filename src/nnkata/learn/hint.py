"""`kata hint`."""

from nnkata.learn import status
from nnkata.learn.workspace import Workspace
from nnkata.render import terminal


def hint(workspace: Workspace, word: str | None) -> None:
    if word:
        name = workspace.recordings.named(word).name
    elif focus := status.current(workspace, {}, workspace.course.exercises):
        name = focus.blocked_by or focus.exercise
    else:
        terminal.say("Every exercise passes. For one's hints, name it: kata hint NAME")
        return
    if show_next(workspace, name):
        terminal.say(f"For the next one, ask again: kata hint {name}", fg="cyan")
    elif workspace.course.exercises[name].solution_file.exists():
        terminal.say(f"There are no more. Still stuck? kata solution {name}", fg="cyan")


def show_next(workspace: Workspace, name: str) -> bool:
    """Show the next hint, under those already given. Return whether there are more."""
    hints = workspace.recordings[name].verify().about.hints
    reached = workspace.progress(name).take_hint(len(hints))
    if not hints:
        terminal.say(f"{name} has no hints.")
    for number, text in enumerate(hints[:reached], start=1):
        latest = number == reached
        terminal.say(f"{name}, hint {number} of {len(hints)}", bold=latest, dim=not latest)
        terminal.paragraph(text, indent="  ", dim=not latest)
        terminal.say()
    return reached < len(hints)
