"""`kata` and `kata list`: where the learner stands, and what comes next."""

from nnkata.judge.verdict import Verdict
from nnkata.learn import terminal
from nnkata.learn.session import NO_TENSORFLOW, Session

Standing = dict[str, Verdict]

_WORDS = {"passed": "done", "failed": "failing", "todo": "to do"}


def standing(session: Session) -> Standing:
    """Every exercise's verdict, as far as it can be known without TensorFlow."""
    return {name: session.status(name) for name in session.course.exercises}


def current(session: Session, verdicts: Standing) -> Verdict | None:
    """The unfinished exercise that was saved last, or else the first that is not begun."""
    unfinished = [each for each in verdicts.values() if not each.passed]
    begun = [each for each in unfinished if not session.is_untouched(each.exercise)]

    def saved(verdict: Verdict) -> float:
        path = session.folder / f"{verdict.exercise}.py"
        return path.stat().st_mtime if path.exists() else 0

    return max(begun, key=saved, default=next(iter(unfinished), None))


def check(session: Session) -> None:
    known = {name for name in session.course.exercises if session.is_done(name)}
    verdicts = standing(session)
    focus = current(session, verdicts)
    if focus and focus.status == "failed":  # before any wait for TensorFlow
        terminal.show(focus)
    _search(session, verdicts)
    if not session.can_search:
        for name in [name for name in verdicts if verdicts[name].passed and name not in known]:
            terminal.show(verdicts[name])
    after = current(session, verdicts)
    if after and (after is not focus or after.status != "failed"):
        terminal.show(after)
    others = [
        name for name, each in verdicts.items() if each.status == "failed" and each is not after
    ]
    if others:
        terminal.paragraph(f"Also failing: {', '.join(others)}")
    footer(session, sum(verdict.passed for verdict in verdicts.values()))


def list_all(session: Session) -> None:
    verdicts = standing(session)
    _search(session, verdicts)
    table(session, verdicts)


def table(session: Session, verdicts: Standing, brief: bool = False) -> None:
    """A brief table fits a screen: it opens only the current chapter, and what is failing."""
    focus = current(session, verdicts)
    for chapter, exercises in session.course.chapters.items():
        rows = [verdicts[exercise.name] for exercise in exercises]
        count = f" ({sum(each.passed for each in rows)} of {len(rows)} done)"
        terminal.say(chapter + count * brief, bold=True)
        for verdict in rows:
            if not brief or focus in rows or verdict.status == "failed":
                pointer = "  <- you are here" if verdict is focus else ""
                colour = None if verdict.status == "todo" else terminal.COLOURS[verdict.status]
                terminal.say(f"  {_WORDS[verdict.status]:<9}{verdict.exercise}{pointer}", fg=colour)
    terminal.say()
    footer(session, sum(verdict.passed for verdict in verdicts.values()))


def footer(session: Session, done: int) -> None:
    total = len(session.course.exercises)
    terminal.bar(done, total)
    if done and not session.can_search:
        terminal.say(f"{NO_TENSORFLOW}.")
    if done == total:
        terminal.say(
            "That is the whole course. `kata lab` puts your code to work.", bold=True, fg="green"
        )


def _search(session: Session, verdicts: Standing) -> None:
    """Finish the verdicts that have so far passed only the replay."""
    pending = [name for name in verdicts if verdicts[name].passed and not session.is_done(name)]
    for name in pending:
        if name == pending[0]:
            terminal.searching(verdicts[name])
        verdicts[name] = session.search(name)
        if verdicts[name].passed:
            terminal.say(f"{name}: {verdicts[name].headline}", bold=True, fg="green")
    if pending:
        terminal.say()
