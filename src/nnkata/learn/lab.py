"""`kata lab`: running a script from labs/ on the learner's own functions."""

import ast
import runpy
import sys
from pathlib import Path

from nnkata import files
from nnkata.course import imports
from nnkata.course.manifest import Course, bare_name
from nnkata.errors import KataError, suggestion
from nnkata.learn.workspace import Workspace
from nnkata.render import report, terminal
from nnkata.run import collect, modules, sources


def list_all(course: Course) -> None:
    if not scripts(course):
        raise KataError("This course has no lab.")
    for name, path in scripts(course).items():
        summary = (ast.get_docstring(_parsed(path)) or "").partition("\n")[0]
        terminal.say(f"{name:<12}{summary}")
    terminal.say(
        "\nRun one on your own functions with `kata lab NAME`; add --help for its options."
    )
    if (course.root / "solutions").is_dir():
        terminal.say("With --solutions, it runs on the model answers.")


def run(course: Course, word: str, arguments: list[str], solutions: bool) -> bool:
    """Run a lab, or else list the exercises that it waits for and return False."""
    labs, name = scripts(course), bare_name(word)
    if name not in labs:
        advice = suggestion(name, labs) or " `kata lab` lists them."
        raise KataError(f"There is no lab called {word!r}.{advice}")
    _parsed(labs[name])
    workspace = Workspace.read(course, course.solutions_folder() if solutions else None)
    script = files.read_text(labs[name])
    needed = [each for each in course.exercises if each in imports.of(script)]
    asks_for_help = "--help" in arguments or "-h" in arguments
    if not asks_for_help and (unfinished := _unfinished(workspace, needed)):
        terminal.say(f"The lab {name} runs on your own code. It still needs these exercises:\n")
        terminal.paragraph(", ".join(unfinished), indent="  ", bold=True)
        if (course.root / "solutions").is_dir():
            terminal.say(f"\nTo see it run on the model answers: kata lab {name} --solutions")
        return False
    for each in [] if asks_for_help else _used(workspace, needed):
        for slow in workspace.judge.slowness(each):
            terminal.paragraph(f"{report.slowness(slow)} This lab may take long.", fg="yellow")
    work, readable = workspace.work, workspace.recordings.readable
    if asks_for_help:  # which must work whatever state the answers are in
        stubs = [sources.of_text(f"{name}.py", each.about.stub) for name, each in readable.items()]
        work = collect.collect(stubs, readable)
    wanted = collect.imported_words(sources.of_text(name, script))
    sys.modules.update(modules.load(work, dict.fromkeys(needed, wanted)))
    sys.path.insert(0, str(course.root))  # for `labs.common`
    sys.argv = [f"kata lab {name}", *arguments]
    runpy.run_path(str(labs[name]), run_name="__main__")
    return True


def scripts(course: Course) -> dict[str, Path]:
    return {path.stem: path for path in sorted((course.root / "labs").glob("[!_.]*.py"))}


def _used(workspace: Workspace, needed: list[str]) -> list[str]:
    earlier = {each for name in needed for each in workspace.recordings[name].about.prerequisites}
    names = earlier.union(needed)
    return [
        name
        for name in workspace.course.exercises
        if name in names and workspace.work.has_begun(name)
    ]


def _unfinished(workspace: Workspace, needed: list[str]) -> list[str]:
    """With the prerequisites of those that are not begun, so that the list is the whole way."""
    names = {name for name in needed if not workspace.status(name).passed}
    for name in list(names):
        earlier = workspace.recordings[name].about.prerequisites
        names.update(each for each in earlier if not workspace.status(each).passed)
    return [name for name in workspace.course.exercises if name in names]


def _parsed(path: Path) -> ast.Module:
    try:
        return ast.parse(files.read_text(path))
    except SyntaxError as error:
        raise KataError(f"{files.shown(path)}:{error.lineno}: {error.msg}") from None
