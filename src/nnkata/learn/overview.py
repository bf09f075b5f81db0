"""`kata` and `kata list`: where the learner stands, and what comes next."""

from nnkata.judge import feedback
from nnkata.judge.verdict import Verdict
from nnkata.learn import terminal
from nnkata.learn.workspace import NO_TENSORFLOW, Workspace

Standing = dict[str, Verdict]

_WORDS = {"passed": "done", "failed": "failing", "todo": "to do"}


def standing(workspace: Workspace) -> Standing:
    """Every exercise's verdict, as far as it can be known without TensorFlow."""
    return {name: workspace.status(name) for name in workspace.course.exercises}


def current(workspace: Workspace, verdicts: Standing) -> Verdict | None:
    """The unfinished exercise that was saved last, or else the first that is not begun."""
    unfinished = [each for each in verdicts.values() if not each.passed]
    begun = [each for each in unfinished if not workspace.is_untouched(each.exercise)]

    def saved(verdict: Verdict) -> float:
        path = workspace.folder / f"{verdict.exercise}.py"
        return path.stat().st_mtime if path.exists() else 0

    return max(begun, key=saved, default=next(iter(unfinished), None))


def check(workspace: Workspace) -> None:
    known = {name for name in workspace.course.exercises if workspace.is_done(name)}
    verdicts = standing(workspace)
    focus = current(workspace, verdicts)
    if focus and focus.status == "failed":  # before any wait for TensorFlow
        terminal.show(focus)
    _search(workspace, verdicts)
    if not workspace.can_search:
        for name in [name for name in verdicts if verdicts[name].passed and name not in known]:
            terminal.show(verdicts[name])
    after = current(workspace, verdicts)
    if after and (after is not focus or after.status != "failed"):
        terminal.show(after)
    others = [
        name for name, each in verdicts.items() if each.status == "failed" and each is not after
    ]
    if others:
        terminal.paragraph(f"Also failing: {', '.join(others)}")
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
            if not brief or focus in rows or verdict.status == "failed":
                pointer = "  <- you are here" if verdict is focus else ""
                colour = None if verdict.status == "todo" else terminal.COLOURS[verdict.status]
                terminal.say(f"  {_WORDS[verdict.status]:<9}{verdict.exercise}{pointer}", fg=colour)
    terminal.say()
    footer(workspace, sum(verdict.passed for verdict in verdicts.values()))


def footer(workspace: Workspace, done: int) -> None:
    total = len(workspace.course.exercises)
    terminal.bar(done, total)
    if done and not workspace.can_search:
        terminal.say(f"{NO_TENSORFLOW}.")
    if done == total:
        terminal.say(
            "That is the whole course. `kata lab` puts your code to work.", bold=True, fg="green"
        )


def _search(workspace: Workspace, verdicts: Standing) -> None:
    """Finish the verdicts that have so far passed only the replay."""
    pending = [name for name in verdicts if verdicts[name].passed and not workspace.is_done(name)]
    for name in pending:
        if name == pending[0]:
            terminal.say(feedback.searching(verdicts[name]))
        verdicts[name] = workspace.search(name)
        if verdicts[name].passed:
            terminal.say(f"{name}: {verdicts[name].headline}", bold=True, fg="green")
    if pending:
        terminal.say()
