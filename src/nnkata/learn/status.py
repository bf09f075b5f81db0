"""`kata` and `kata list`: where the learner stands, and what comes next."""

from contextlib import suppress
from pathlib import Path

from nnkata.judge.verdict import Verdict
from nnkata.learn.show import tell_of_changed_lessons
from nnkata.learn.workspace import NO_TENSORFLOW, Workspace
from nnkata.render import report, terminal

Standing = dict[str, Verdict]

_WORDS = {"passed": "done", "failed": "failing", "todo": "to do", "error": "error"}


def standing(workspace: Workspace) -> Standing:
    """Every exercise's verdict, as far as it can be known without TensorFlow."""
    return {name: workspace.status(name) for name in workspace.course.exercises}


def current(workspace: Workspace, verdicts: Standing) -> Verdict | None:
    """The unfinished exercise that was saved last, or else the first that is not begun."""
    unfinished = [each for each in verdicts.values() if not each.passed]
    begun = [each for each in unfinished if workspace.work.has_begun(each.exercise)]

    def saved(verdict: Verdict) -> float:
        with suppress(OSError):
            return Path(workspace.work.answers[verdict.exercise].path).stat().st_mtime
        return 0

    first = min(unfinished, key=lambda each: each.status == "error", default=None)
    return max(begun, key=saved, default=first)


def show(workspace: Workspace) -> None:
    verdicts = standing(workspace)
    focus = current(workspace, verdicts)
    if focus and focus.status == "failed":  # before any wait for TensorFlow
        terminal.show(focus, locate=workspace.judge.located)
    _search(workspace, verdicts)
    for verdict in verdicts.values():
        if verdict.passed and verdict.stage == "recorded":
            terminal.show(verdict)
    after = current(workspace, verdicts)
    if after and (after is not focus or after.status != "failed"):
        terminal.show(after, locate=workspace.judge.located)
    others = [each for each in verdicts.values() if each is not after]
    if failing := [each.exercise for each in others if each.status == "failed"]:
        terminal.paragraph(f"Also failing: {', '.join(failing)}")
    _tell_of_trouble(others)
    tell_of_changed_lessons(workspace)
    footer(workspace, sum(verdict.passed for verdict in verdicts.values()))


def list_all(workspace: Workspace) -> None:
    verdicts = standing(workspace)
    _search(workspace, verdicts)
    table(workspace, verdicts)


def table(workspace: Workspace, verdicts: Standing, brief: bool = False) -> None:
    """A brief table fits a screen: it opens only the current chapter, and what is failing."""
    focus = current(workspace, verdicts)
    for chapter, exercises in workspace.course.chapters.items():
        rows = [verdicts[exercise.name] for exercise in exercises]
        count = f" ({sum(each.passed for each in rows)} of {len(rows)} done)"
        terminal.say(chapter + count * brief, bold=True)
        for verdict in rows:
            if not brief or any(each is focus for each in rows) or verdict.status == "failed":
                pointer = "  <- you are here" if verdict is focus else ""
                colour = None if verdict.status == "todo" else terminal.COLOURS[verdict.status]
                terminal.say(f"  {_WORDS[verdict.status]:<9}{verdict.exercise}{pointer}", fg=colour)
    terminal.say()
    _tell_of_trouble(list(verdicts.values()))
    footer(workspace, sum(verdict.passed for verdict in verdicts.values()))


def footer(workspace: Workspace, done: int) -> None:
    total = len(workspace.course.exercises)
    if not total:
        terminal.say("This course has no exercise yet. `kata new NAME` starts one.")
        return
    terminal.bar(done, total)
    if done and not workspace.has_tensorflow:
        terminal.say(f"{NO_TENSORFLOW}.")
    if done == total:
        labs = " `kata lab` puts your code to work." * (workspace.course.root / "labs").is_dir()
        terminal.say(f"That is the whole course.{labs}", bold=True, fg="green")


def _tell_of_trouble(verdicts: list[Verdict]) -> None:
    for verdict in verdicts:
        if verdict.trouble:
            terminal.paragraph(verdict.trouble, fg=terminal.COLOURS["error"])


def _search(workspace: Workspace, verdicts: Standing) -> None:
    """Finish the verdicts that have so far passed only the replay."""
    replayed = [name for name, each in verdicts.items() if each.passed and each.stage == "recorded"]
    pending = list(filter(workspace.can_search, replayed))
    for name in pending:
        if name == pending[0]:
            terminal.say(report.searching(verdicts[name]))
        verdicts[name] = workspace.search(name)
        if verdicts[name].passed:
            terminal.say(f"{name}: {report.headline(verdicts[name])}", bold=True, fg="green")
            for note in report.notes(verdicts[name]):
                terminal.paragraph(note, indent="  ")
    if pending:
        terminal.say()
