"""`kata list`: progress by chapter, exercise and function, and the labs that it unlocks."""

from nnkata.course import labs
from nnkata.judge.verdict import Verdict
from nnkata.learn import status
from nnkata.learn.status import Standing
from nnkata.learn.workspace import Workspace
from nnkata.render import terminal
from nnkata.run import collect

_WORDS = {"passed": "done", "failed": "failing", "todo": "to do", "error": "error"}


def list_all(workspace: Workspace, words: list[str]) -> None:
    names = [each.name for each in workspace.recordings.select(workspace.course, words)]
    verdicts = {name: workspace.status(name) for name in names}
    status.search(workspace, verdicts)
    table(workspace, verdicts)


def table(workspace: Workspace, verdicts: Standing, brief: bool = False) -> None:
    """A brief table fits a screen: it opens only the current chapter, and what is failing."""
    course, focus = workspace.course, status.current(workspace, verdicts)
    is_part = len(verdicts) < len(course.exercises)
    needs = {name: lab.needs() for name, lab in labs.of(course).items()}
    for chapter, exercises in course.chapters.items():
        rows = [verdicts[each.name] for each in exercises if each.name in verdicts]
        if not rows:
            continue
        count = f" ({sum(each.passed for each in rows)} of {len(rows)} done)"
        terminal.say(chapter + count * brief, bold=True)
        is_open = not brief or any(each is focus for each in rows)
        for verdict in rows:
            if is_open or verdict.status == "failed":
                _exercise(workspace, verdict, "  <- you are here" * (verdict is focus))
            if not brief and (is_part or verdict.checks):
                _functions(workspace, verdict, even_if_done=is_part)
        for name, needed in needs.items():
            if is_open and needed and any(needed[-1] == each.exercise for each in rows):
                _lab(workspace, name, needed, verdicts)
    terminal.say()
    status.tell_of_trouble(list(verdicts.values()))
    status.footer(workspace, verdicts, [name for name, each in verdicts.items() if each.passed])


def _exercise(workspace: Workspace, verdict: Verdict, pointer: str) -> None:
    name = verdict.exercise
    is_skipped = not verdict.passed and workspace.is_skipped(name)
    word = "skipped" if is_skipped else _WORDS[verdict.status]
    optional = " (optional)" * workspace.course.exercises[name].optional
    colour = None if verdict.status == "todo" else terminal.COLOURS[verdict.status]
    terminal.say(f"  {word:<9}{name}{optional}{pointer}", fg=colour)


def _functions(workspace: Workspace, verdict: Verdict, even_if_done: bool) -> None:
    if verdict.trouble or (verdict.passed and not even_if_done):
        return
    name, recording = verdict.exercise, workspace.recordings[verdict.exercise]
    unwritten = recording.to_write
    if workspace.work.has_begun(name):
        unwritten = collect.unwritten(workspace.work.answers[name], recording)
    failing = [each.functions for each in verdict.checks if not each.passed]
    called = [each for functions in failing if len(functions) == 1 for each in functions]
    called = called or [each for functions in failing for each in functions]
    if verdict.failure and verdict.failure.case:
        called.append(verdict.failure.case.call.function)
    wrong = {each for function in called for each in recording.uses(function)}
    for function in recording.to_write if len(recording.to_write) > 1 else ():
        word = "to do" if function in unwritten else "failing" if function in wrong else "done"
        terminal.say(f"    {word:<9}{function}()", dim=True)


def _lab(workspace: Workspace, name: str, needed: list[str], verdicts: Standing) -> None:
    left = workspace.unfinished(needed, verdicts)
    waits = ", ".join(left) if len(left) <= 2 else f"{len(left)} more exercises"
    if left:
        terminal.say(f"  {'locked':<9}lab {name}, which needs {waits}", dim=True)
    else:
        terminal.say(f"  {'ready':<9}lab {name}", fg="magenta")
