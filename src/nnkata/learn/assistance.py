"""`kata hint`, `kata solution` and `kata reset`."""

from collections.abc import Callable

from nnkata import files
from nnkata.learn import overview, terminal
from nnkata.learn.workspace import Workspace


def hint(workspace: Workspace, name: str) -> bool:
    """Show the next hint, under those already given. Return whether there are more."""
    hints = workspace.recordings[name].about.hints
    reached = workspace.progress(name).take_hint(len(hints))
    for number, text in enumerate(hints[:reached], start=1):
        latest = number == reached
        terminal.say(f"{name}, hint {number} of {len(hints)}", bold=latest, dim=not latest)
        terminal.paragraph(text, indent="  ", dim=not latest)
        terminal.say()
    return reached < len(hints)


def hint_command(workspace: Workspace, word: str | None) -> None:
    if word:
        name = workspace.recordings.named(word).name
    elif focus := overview.current(workspace, overview.standing(workspace)):
        name = focus.blocked_by or focus.exercise
    else:
        terminal.say("Every exercise passes. For one's hints, name it: kata hint NAME")
        return
    if hint(workspace, name):
        terminal.say(f"For the next one, ask again: kata hint {name}", fg="cyan")
    elif workspace.course.exercises[name].solution_file.exists():
        terminal.say(f"That was the last. Still stuck? kata solution {name}", fg="cyan")


def solution(workspace: Workspace, word: str, confirm: Callable[[str], bool]) -> None:
    exercise = workspace.recordings.named(word)
    text = files.read_text(workspace.course.answers_folder(solutions=True) / f"{exercise.name}.py")
    question = f"{exercise.name} does not pass yet. Show the model answer anyway?"
    if workspace.status(exercise.name).passed or confirm(question):
        terminal.code(text)


def reset(workspace: Workspace, words: list[str]) -> None:
    """Restore stubs, each only once the work that it replaces is safe."""
    exercises = dict.fromkeys(workspace.recordings.named(word) for word in words)
    begun = [each for each in exercises if not workspace.is_untouched(each.name)]
    for exercise in begun:
        stub, path = workspace.recordings[exercise.name].about.stub, exercise.answer_file
        if path.exists():
            backup = files.back_up(path, workspace.course.root / "backups")
            terminal.say(f"Your work on {exercise.name} is kept in {files.shown(backup)}")
        files.write(path, stub.encode())
        terminal.say(f"{files.shown(path)} is a stub again.")
    if not begun:
        terminal.say("There is no work to reset: that is the stub already.")
