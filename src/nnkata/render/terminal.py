"""Showing verdicts and progress in a terminal. All of it is ASCII, and none of it is markup."""

import math
import os
import shutil
import sys
import textwrap
from collections.abc import Callable
from typing import Any

import click

from nnkata.judge.verdict import Verdict
from nnkata.render import report

COLOURS = {"passed": "green", "failed": "red", "todo": "yellow", "error": "magenta"}
_STYLES: dict[str, dict[str, Any]] = {"sentence": {"bold": True}, "footer": {"fg": "cyan"}}


def say(text: str = "", **style: Any) -> None:
    """`style` is that of `click.style`, and is dropped when output is piped or NO_COLOR is set."""
    text = report.printable(text)
    styled = click.style(text, **style) if style and not os.environ.get("NO_COLOR") else text
    click.echo(styled, sys.stdout)  # left to itself, click sends UTF-8 to an ASCII console


def paragraph(text: str, indent: str = "", **style: Any) -> None:
    lines = textwrap.wrap(
        text, report.WIDTH - len(indent), break_on_hyphens=False, break_long_words=False
    )
    say(textwrap.indent("\n".join(lines), indent), **style)


def show(
    verdict: Verdict,
    help_command: str = "kata hint {}",
    locate: Callable[[Verdict], Verdict] | None = None,
    spare: float = 3,
) -> None:
    """The verdict comes at once, and its place when it is found. `spare` lines stay free."""
    height = max(shutil.get_terminal_size().lines, report.HEIGHT) - spare
    styles = _STYLES | {"headline": {"bold": True, "fg": COLOURS[verdict.status]}}
    for role, text in report.unfolding(verdict, locate, help_command, height):
        say(f"{text}\n", **styles.get(role, {}))


def bar(done: int, total: int) -> None:
    filled = math.ceil(40 * done / total) if total else 0
    say(f"[{'#' * filled}{'-' * (40 - filled)}] {done} of {total} done")


def code(text: str) -> None:
    from rich.console import Console
    from rich.syntax import Syntax

    highlighted = Syntax("", "python", theme="ansi_dark").highlight(text.rstrip())
    Console(soft_wrap=True).print(highlighted)
