"""Showing verdicts and progress in a terminal. All of it is ASCII, and none of it is markup."""

import textwrap
from functools import cache

from rich.console import Console

from nnkata.judge import feedback
from nnkata.judge.verdict import Verdict

COLOURS = {"passed": "green", "failed": "red", "todo": "yellow", "error": "magenta"}


@cache
def console() -> Console:
    return Console(markup=False, emoji=False, highlight=False, soft_wrap=True)


def say(text: str = "", style: str | None = None) -> None:
    console().print(feedback.printable(text), style=style)


def paragraph(text: str, style: str | None = None, indent: str = "") -> None:
    lines = textwrap.wrap(
        text, feedback.WIDTH - len(indent), break_on_hyphens=False, break_long_words=False
    )
    say(textwrap.indent("\n".join(lines), indent), style)


def show(verdict: Verdict, help_command: str = "kata hint {}") -> None:
    styles = {"headline": f"bold {COLOURS[verdict.status]}", "sentence": "bold", "footer": "cyan"}
    for role, text in feedback.parts(verdict, help_command):
        say(f"{text}\n", styles.get(role))


def searching(replayed: Verdict) -> None:
    say(f"{replayed.exercise}: {replayed.headline}. Searching fresh inputs...")


def bar(done: int, total: int) -> None:
    filled = 40 * done // max(total, 1)
    say(f"[{'#' * filled}{'-' * (40 - filled)}] {done} of {total} done")


def code(text: str) -> None:
    from rich.syntax import Syntax

    console().print(Syntax("", "python", theme="ansi_dark").highlight(text.rstrip()))
