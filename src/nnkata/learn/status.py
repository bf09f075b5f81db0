"""`kata`: where the learner stands, and what comes next."""

from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from nnkata.judge.verdict import Verdict
from nnkata.learn import news
from nnkata.learn.show import tell_of_changed_lessons
from nnkata.learn.workspace import NO_TENSORFLOW, Workspace
from nnkata.render import report, terminal

Standing = dict[str, Verdict]


def current(
    workspace: Workspace, verdicts: Standing, names: Collection[str] | None = None
) -> Verdict | None:
    """The unfinished exercise that was saved last, or else the first that is not begun.

    It is one of `verdicts`; or of `names`, of which only as many are judged and added as need be.
    """

    def is_unfinished(name: str) -> bool:
        verdicts[name] = verdicts.get(name) or workspace.status(name)
        return not (verdicts[name].passed or workspace.is_skipped(name))

    def saved(name: str) -> float:
        with suppress(OSError):
            return Path(workspace.work.answers[name].path).stat().st_mtime
        return 0

    names = list(verdicts) if names is None else names
    begun = sorted(filter(workspace.work.has_begun, names), key=saved, reverse=True)
    if latest := next(filter(is_unfinished, begun), None):
        return verdicts[latest]
    unfinished = [verdicts[name] for name in filter(is_unfinished, names)]
    return min(unfinished, key=lambda each: each.status == "error", default=None)


def show(workspace: Workspace) -> None:
    known: Standing = {}
    focus = current(workspace, known, workspace.course.exercises)
    if focus and focus.status == "failed":  # before any wait for the others, or for TensorFlow
        terminal.show(focus, locate=workspace.judge.located)
    verdicts = {n: known.get(n) or workspace.status(n) for n in workspace.course.exercises}
    search(workspace, verdicts)
    for verdict in verdicts.values():
        if verdict.passed and verdict.stage == "recorded":
            terminal.show(verdict)
    after = current(workspace, verdicts)
    if not (after and after.status == "failed") and any(v.passed for v in verdicts.values()):
        news.announce(news.unlocked_labs(workspace))
    if after and (after is not focus or after.status != "failed"):
        news.introduce(workspace, after)
        terminal.show(after, locate=workspace.judge.located)
        news.offer_to_skip(workspace, after, "run `kata skip`")
    others = [
        v for name, v in verdicts.items() if v is not after and not workspace.is_skipped(name)
    ]
    if failing := [each.exercise for each in others if each.status == "failed"]:
        terminal.paragraph(f"Also failing: {', '.join(failing)}")
    tell_of_trouble(others)
    tell_of_changed_lessons(workspace)
    footer(workspace, verdicts, [name for name, each in verdicts.items() if each.passed])


def footer(workspace: Workspace, judged: Collection[str], passed: Collection[str]) -> None:
    done, total = len(passed), len(judged)
    if not total:
        terminal.say("This course has no exercise yet. `kata new NAME` starts one.")
        return
    terminal.bar(done, total)
    if done and not workspace.has_tensorflow:
        terminal.say(f"{NO_TENSORFLOW}.")
    if all(name in passed or workspace.is_skipped(name) for name in workspace.course.exercises):
        but = ", but for what you passed over" * (done < total)
        labs = " `kata lab` puts your code to work." * (workspace.course.root / "labs").is_dir()
        terminal.paragraph(f"That is the whole course{but}.{labs}", bold=True, fg="green")


def tell_of_trouble(verdicts: list[Verdict]) -> None:
    for verdict in verdicts:
        if verdict.trouble:
            terminal.paragraph(verdict.trouble, fg=terminal.COLOURS["error"])


def search(workspace: Workspace, verdicts: Standing) -> None:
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
