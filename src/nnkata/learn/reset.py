"""`kata reset`."""

import ast

from nnkata import files
from nnkata.course.manifest import bare_name
from nnkata.course.recording import Recording
from nnkata.errors import KataError
from nnkata.learn.workspace import Workspace
from nnkata.render import terminal


def reset(workspace: Workspace, words: list[str]) -> None:
    """Restore stubs, each only once the work that it replaces is safe."""
    course, texts = workspace.course, dict[str, bytes]()
    for word in words:
        for exercise in workspace.recordings.select(course, [word]):
            recording = workspace.recordings[exercise.name].verify()
            texts[exercise.name] = _reset_text(recording, word, texts.get(exercise.name))
    changed = False
    for name, text in texts.items():
        recording, path = workspace.recordings[name], course.exercises[name].answer_file
        workspace.progress(name).start_again()
        if path.exists() and (recording.is_stub(old := path.read_bytes()) or old == text):
            continue
        if path.exists():
            backup = files.back_up(path, course.root / "backups")
            terminal.say(f"Your work on {name} is kept in {files.shown(backup)}")
        files.write(path, text)
        what = files.shown(path)
        what = what if recording.is_stub(text) else f"That function of {what}"
        terminal.say(f"{what} is a stub again.")
        changed = True
    if not changed:
        terminal.say("There is no work to reset: that is the stub already.")


def _reset_text(recording: Recording, word: str, so_far: bytes | None) -> bytes:
    """The stub; or, if the word names one function of several, the answer with that one's stub."""
    exercise, stub = recording.exercise, recording.about.stub.encode()
    named = [each for each in recording.to_write if bare_name(each) == bare_name(word)]
    is_whole = bare_name(word) == exercise.name or len(recording.to_write) == 1
    if is_whole or not named or not exercise.answer_file.exists():
        return stub
    answer = so_far or exercise.answer_file.read_bytes()
    try:
        own = _definitions(answer, named[0])
    except (SyntaxError, ValueError):
        raise KataError(
            f"{files.shown(exercise.answer_file)} has a syntax error, so {named[0]} cannot be told "
            f"from the rest. Mend that, or reset it all: kata reset {exercise.name}"
        ) from None
    lines, ending = answer.splitlines(keepends=True), b"\r\n" if b"\r\n" in answer else b"\n"
    fresh = [line + ending for line in stub.splitlines()[_definitions(stub, named[0])[0]]]
    if own:
        lines[own[-1]] = fresh
    return b"".join(lines if own else [*lines, ending * 2, *fresh])


def _definitions(code: bytes, name: str) -> list[slice]:
    """The lines of each."""
    return [
        slice(min(each.lineno for each in [node, *node.decorator_list]) - 1, node.end_lineno)
        for node in ast.parse(code).body
        if isinstance(node, (ast.FunctionDef, ast.ClassDef)) and node.name == name
    ]
