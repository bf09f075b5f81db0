"""What a learner is told on the way: a chapter's opening, an offer to skip, a lab unlocked."""

from nnkata.course import labs, notes
from nnkata.judge.verdict import Verdict
from nnkata.learn.workspace import Workspace
from nnkata.render import terminal


def introduce(workspace: Workspace, verdict: Verdict) -> None:
    """On arrival: while nothing in the chapter is begun."""
    course = workspace.course
    chapter = course.exercises[verdict.exercise].chapter
    is_begun = any(workspace.work.has_begun(each.name) for each in course.chapters[chapter])
    if chapter in course.introductions and verdict.status == "todo" and not is_begun:
        terminal.say(f"Chapter: {chapter}\n", bold=True)
        terminal.paragraph(course.introductions[chapter], indent="  ")
        terminal.say()


def offer_to_skip(workspace: Workspace, verdict: Verdict, how: str) -> None:
    course, name = workspace.course, verdict.exercise
    if course.exercises[name].optional and verdict.status == "todo":
        offer = f"This one is optional: no later exercise needs it. To pass over it, {how}."
        for lab in [each for each in labs.of(course).values() if name in each.needs()]:
            offer += f" The lab {lab.name} then runs only as `kata lab {lab.name} --borrow`."
        terminal.paragraph(offer, indent="  ", fg="cyan")
        terminal.say()


def unlocked_labs(workspace: Workspace) -> list[str]:
    """A line for each lab that can run now, the first time that it can."""
    path = notes.path(workspace.course.root, "labs-announced")
    told = notes.read(path).get("labs", [])
    untold = [lab for name, lab in labs.of(workspace.course).items() if name not in told]
    ready = [lab for lab in untold if all(map(workspace.has_passed, lab.needs() or [""]))]
    ready.sort(key=lambda lab: list(workspace.course.exercises).index(lab.needs()[-1]))
    if ready:
        notes.update(path, labs=told + [lab.name for lab in ready])
    return [f"Unlocked: `kata lab {lab.name}`. {lab.summary}" for lab in ready]


def announce(lines: list[str]) -> None:
    for line in lines:
        terminal.paragraph(line, bold=True, fg="magenta")
    if lines:
        terminal.say()
