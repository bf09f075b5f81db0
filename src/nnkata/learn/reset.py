"""`kata reset`."""

from nnkata import files
from nnkata.learn.workspace import Workspace
from nnkata.render import terminal


def reset(workspace: Workspace, words: list[str]) -> None:
    """Restore stubs, each only once the work that it replaces is safe."""
    changed = False
    for exercise in dict.fromkeys(workspace.recordings.named(word) for word in words):
        recording, path = workspace.recordings[exercise.name].verify(), exercise.answer_file
        if path.exists() and recording.is_stub(path.read_bytes()):
            continue
        if path.exists():
            backup = files.back_up(path, workspace.course.root / "backups")
            terminal.say(f"Your work on {exercise.name} is kept in {files.shown(backup)}")
        files.write(path, recording.about.stub.encode())
        terminal.say(f"{files.shown(path)} is a stub again.")
        changed = True
    if not changed:
        terminal.say("There is no work to reset: that is the stub already.")
