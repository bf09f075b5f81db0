"""`kata lab`: running a script from labs/ on the learner's own functions."""

import runpy
import sys
from collections.abc import Collection
from types import ModuleType

from nnkata import files
from nnkata.course import labs
from nnkata.course.labs import Lab
from nnkata.course.manifest import Course
from nnkata.errors import KataError
from nnkata.learn.workspace import Workspace
from nnkata.render import report, terminal
from nnkata.run import collect, modules, sources
from nnkata.run.sources import Source


def list_all(course: Course) -> None:
    if not labs.of(course):
        raise KataError("This course has no lab.")
    for name, lab in labs.of(course).items():
        terminal.say(f"{name:<12}{lab.summary}")
    terminal.say(
        "\nRun one on your own functions with `kata lab NAME`; add --help for its options."
    )
    if (course.root / "solutions").is_dir():
        terminal.say("With --borrow, model answers stand in for those that you have not finished.")
        terminal.say("With --solutions, it runs on the model answers alone.")


def run(workspace: Workspace, lab: Lab, arguments: list[str], lendable: Collection[str]) -> bool:
    """Run a lab, or else list the exercises that it waits for and return False."""
    lab.parse()  # or a syntax error would pass for a lab that needs nothing
    if "--help" in arguments or "-h" in arguments:  # whatever state the answers are in
        from unittest.mock import MagicMock

        _run_as_a_script(lab, arguments, {name: MagicMock() for name in lab.imported})
        return True
    course, needed = workspace.course, lab.needs(arguments)
    unfinished = workspace.unfinished(needed)
    lent = solutions(course, [name for name in unfinished if name in lendable])
    if missing := [name for name in unfinished if name not in lent]:
        terminal.say(f"The lab {lab.name} runs on your own code. It still needs these exercises:\n")
        terminal.paragraph(", ".join(missing), indent="  ", bold=True)
        if (course.root / "solutions").is_dir() and not lendable:
            terminal.say(f"\nTo borrow the model answers to those: kata lab {lab.name} --borrow")
            terminal.say(f"To see it run on the model answers: kata lab {lab.name} --solutions")
        return False
    used = [each for name in needed if name not in lent for each in workspace.work.files_of(name)]
    own = [n for n, each in workspace.work.answers.items() if each in used and n not in lent]
    for name in filter(workspace.work.has_begun, own):
        for slow in workspace.judge.slowness(name):
            terminal.paragraph(f"{report.slowness(slow)} This lab may take long.", fg="yellow")
    unused = [name for name in lab.imported if name not in [*needed, *own, *lent]]
    stubs = {n: sources.of_text(f"{n}.py", workspace.recordings[n].about.stub) for n in unused}
    wanted = collect.imported_words(sources.of_text(lab.name, lab.text))
    loaded = modules.load(workspace.work, dict.fromkeys(lab.imported, wanted), stubs | lent)
    _run_as_a_script(lab, arguments, loaded)
    return True


def solutions(course: Course, names: list[str]) -> dict[str, Source]:
    """Those that the course has, with a word on the loan."""
    paths = [course.exercises[name].solution_file for name in names]
    found = {p.stem: sources.of_text(p.name, files.read_text(p)) for p in paths if p.is_file()}
    if found:
        terminal.paragraph(f"Model answers stand in for: {', '.join(found)}.", fg="cyan")
    return found


def _run_as_a_script(lab: Lab, arguments: list[str], loaded: dict[str, ModuleType]) -> None:
    """A notebook's kernel lives on, and gets back what it had."""
    argv, path = sys.argv, sys.path
    shadowed = {name: sys.modules[name] for name in loaded if name in sys.modules}
    sys.modules.update(loaded)
    sys.argv = [f"kata lab {lab.name}", *arguments]
    sys.path = [str(lab.course.root), *path]  # for `labs.common`
    try:
        runpy.run_path(str(lab.path), run_name="__main__")
    finally:
        sys.argv, sys.path = argv, path
        for name in loaded:
            sys.modules.pop(name, None)
        sys.modules.update(shadowed)
