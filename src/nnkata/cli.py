"""The `kata` command: argument parsing, and nothing else.

Each command imports what it needs when it runs, which keeps the quick ones quick.
"""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from nnkata.course import manifest
from nnkata.errors import KataError
from nnkata.run import limits

if TYPE_CHECKING:
    from nnkata.learn.workspace import Workspace


class _Kata(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (KataError, OSError) as error:
            from nnkata.render.report import printable

            raise click.ClickException(printable(str(error))) from None
        except Exception as error:
            if type(error).__name__ == "BdbQuit":  # by name, since importing bdb takes time
                raise click.Abort from None
            raise

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


def _workspace() -> Workspace:
    from nnkata.learn.workspace import Workspace

    return Workspace.read(manifest.here())


def _words(ctx: click.Context, option: click.Parameter, text: str | None) -> list[str]:
    return [word.strip() for word in (text or "").split(",") if word.strip()]


_only = click.option("--only", metavar="A,B", callback=_words, help="Exercises or chapters.")
_seed = click.option("--seed", type=click.IntRange(0), help="The seed of the hidden cases.")


@click.group(
    cls=_Kata, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="nnkata")
@click.pass_context
def main(ctx: click.Context) -> None:
    """Learn how a neural network works by writing one.

    With no command, check your work and show what comes next.
    """
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # a console may lack a character of a learner's text
            stream.reconfigure(errors="backslashreplace")
    limits.use_one_thread()
    if ctx.invoked_subcommand is None:
        from nnkata.learn import status

        status.show(_workspace())


@main.command()
@click.argument("names", nargs=-1, required=True, metavar="NAME...")
@click.option("--full", is_flag=True, help="Show every value, even if that fills the screen.")
def check(names: tuple[str, ...], full: bool) -> None:
    """Check these exercises or chapters, and no others."""
    from nnkata.learn.check import check

    sys.exit(0 if check(_workspace(), list(names), full) else 1)


@main.command()
@click.argument("names", nargs=-1, metavar="[NAME]...")
def watch(names: tuple[str, ...]) -> None:
    """Check your work, or these exercises or chapters, each time you save."""
    from nnkata.learn.watch.watch import watch

    watch(manifest.here(), list(names))


@main.command("list")
@click.argument("names", nargs=-1, metavar="[NAME]...")
def list_(names: tuple[str, ...]) -> None:
    """List the exercises and labs, or those of a chapter."""
    from nnkata.learn.listing import list_all

    list_all(_workspace(), list(names))


@main.command()
@click.argument("names", nargs=-1, metavar="[NAME]...")
def skip(names: tuple[str, ...]) -> None:
    """Pass over an optional exercise, by default the current one."""
    from nnkata.learn.skip import skip

    skip(_workspace(), list(names))


@main.command()
@click.argument("name")
def show(name: str) -> None:
    """Print an exercise's current lesson and stub."""
    from nnkata.learn.show import show

    show(_workspace(), name)


@main.command()
@click.argument("name", required=False)
def hint(name: str | None) -> None:
    """Give the next hint for an exercise, by default the current one."""
    from nnkata.learn.hint import hint

    hint(_workspace(), name)


@main.command()
@click.argument("name")
@click.option("--yes", is_flag=True, help="Do not ask, even if your answer does not pass yet.")
def solution(name: str, yes: bool) -> None:
    """Show the model answer."""
    from nnkata.learn.solution import solution

    solution(_workspace(), name, lambda question: yes or click.confirm(question))


@main.command()
@click.argument("names", nargs=-1, metavar="NAME...")
@click.option("--all", "everything", is_flag=True, help="Reset every exercise.")
def reset(names: tuple[str, ...], everything: bool) -> None:
    """Restore the stub of a function, exercise or chapter, keeping a backup."""
    from nnkata.learn.reset import reset

    if bool(names) == everything:
        raise click.UsageError("Name the exercise to reset, or give --all.")
    workspace = _workspace()
    reset(workspace, list(names or workspace.course.exercises))


@main.command(context_settings={"ignore_unknown_options": True}, add_help_option=False)
@click.option("--solutions", is_flag=True, help="Run on the model answers.")
@click.option("--borrow", is_flag=True, help="Use model answers for what you have not finished.")
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="[NAME] [OPTIONS]")
def lab(solutions: bool, borrow: bool, arguments: tuple[str, ...]) -> None:
    """Run a lab on your own functions, or list the labs."""
    from nnkata.course import labs
    from nnkata.learn import lab
    from nnkata.learn.workspace import Workspace

    course = manifest.here()
    if not arguments or arguments[0].startswith("-"):
        lab.list_all(course)
        return
    chosen = labs.named(course, arguments[0])
    folder = course.solutions_folder() if solutions or borrow else None
    workspace = Workspace.read(course, folder if solutions else None)
    if not lab.run(workspace, chosen, list(arguments[1:]), course.exercises if borrow else ()):
        sys.exit(1)


@main.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@_only
@click.option("--url", help="The git URL that Colab installs from; by default this clone's origin.")
def notebook(folder: Path, only: list[str], url: str | None) -> None:
    """Write a notebook for each chapter, for Jupyter and Colab."""
    from nnkata.author.notebooks import write

    for line in write(manifest.nearest(), folder, only, url):
        click.echo(line)


@main.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@_only
def site(folder: Path, only: list[str]) -> None:
    """Write the course as a static web site, which needs nothing installed."""
    from nnkata.site.build import write

    for line in write(manifest.nearest(), folder, only):
        click.echo(line)


@main.command()
@click.argument("path", required=False, type=click.Path(exists=True, path_type=Path))
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The assignment's results folder.",
)
@_only
@click.option("--title", help="The assignment's name, and its column on Canvas.")
@click.option(
    "--out-of",
    type=click.FloatRange(0, 1e6, min_open=True),
    metavar="N",
    help="Scale the total to this.",
)
@click.option(
    "--worksheet",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    metavar="CSV",
    help="Moodle's grading worksheet, to fill in.",
)
@click.option("--learner", metavar="NAME", help="Whose work PATH is.")
@click.option("--remove", metavar="NAME", multiple=True, help="Take a learner out of the results.")
@_seed
@click.option("--unconfined", is_flag=True, help="Run learners' code with all your own rights.")
@click.option("--github", is_flag=True, help="Report to GitHub Actions; fail below the pass mark.")
@click.option("--gitlab", is_flag=True, help="Write junit.xml; fail below the pass mark.")
def grade(**arguments: Any) -> None:
    """Grade a class, or one learner, into a results folder.

    The folder remembers its options and its learners. Without PATH, it is brought up to date.
    """
    from nnkata.grade.grade import Request, grade

    sys.exit(0 if grade(Request(**arguments)) else 1)


@main.command()
@click.argument("archive", metavar="ZIP", type=click.Path(dir_okay=False, path_type=Path))
@_only
@_seed
@click.option(
    "--visibility",
    type=click.Choice(["visible", "after_due_date", "after_published", "hidden"]),
    default="visible",
    show_default=True,
    help="When learners see their results.",
)
@click.option(
    "--time-limit",
    "minutes",
    type=click.IntRange(1, 40),
    default=10,
    show_default=True,
    metavar="MINUTES",
    help="The autograder timeout that you set on Gradescope.",
)
def gradescope(
    archive: Path, only: list[str], seed: int | None, visibility: str, minutes: int
) -> None:
    """Write an autograder for Gradescope."""
    from nnkata.grade.gradescope import write_autograder

    course = manifest.for_grading(only)
    write_autograder(course, archive, only, seed, visibility, minutes)
    click.echo(f"It grades by {course}.")
    click.echo(f"Upload {archive} as the assignment's autograder. Keep it from learners.")
    click.echo(f"Choose the base image Ubuntu 22.04, and a timeout of {minutes} minutes.")


@main.command()
@click.argument("name")
@click.option("--chapter", help="The chapter to add it to, old or new; by default the last.")
@click.option("--class", "as_class", is_flag=True, help="The answer is a class, with a driver.")
def new(name: str, chapter: str | None, as_class: bool) -> None:
    """Start a new exercise."""
    from nnkata.author.new import new

    click.echo(new(manifest.here(), name, chapter, as_class))


@main.command()
@click.argument("names", nargs=-1)
@click.option("--check", is_flag=True, help="Change nothing; fail if anything is out of date.")
@click.option("--mutate", is_flag=True, help="Mutate every solution; fail if a mutant survives.")
def build(names: tuple[str, ...], check: bool, mutate: bool) -> None:
    """Derive stubs, record TensorFlow, and prove the exercises."""
    from nnkata.author.build import build

    reports = build(manifest.here(), [manifest.bare_name(name) for name in names], check, mutate)
    count = failures = 0
    for report in reports:
        click.echo(report)
        count, failures = count + 1, failures + bool(report.problems)
    click.echo(f"{count - failures} sound, {failures} not." if count else "All is up to date.")
    sys.exit(1 if failures else 0)


@main.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--no-solutions", is_flag=True, help="Make a handout for a graded class.")
@_only
@click.option("--empty", is_flag=True, help="Start with no exercise, to write your own.")
def init(folder: Path, no_solutions: bool, only: list[str], empty: bool) -> None:
    """Lay out a course in DIR, or bring the one there up to date."""
    from nnkata.author.init import init

    for line in init(folder.resolve(), only, not no_solutions, empty):
        click.echo(line)
