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
    is_final = not (locate and verdict.may_be_located)
    paragraphs = report.parts(verdict, help_command, height, is_final)
    say(f"{paragraphs.pop(0)[1]}\n", bold=True, fg=COLOURS[verdict.status])
    _say_all([each for each in paragraphs if is_final or each[0] not in report.LAST])
    if locate and not is_final:
        _say_all(
            [each for each in report.parts(locate(verdict), help_command) if each[0] in report.LAST]
        )


def _say_all(paragraphs: list[tuple[str, str]]) -> None:
    for role, text in paragraphs:
        say(f"{text}\n", **_STYLES.get(role, {}))


def bar(done: int, total: int) -> None:
    filled = math.ceil(40 * done / total) if total else 0
    say(f"[{'#' * filled}{'-' * (40 - filled)}] {done} of {total} done")


def code(text: str) -> None:
    from rich.console import Console
    from rich.syntax import Syntax

    highlighted = Syntax("", "python", theme="ansi_dark").highlight(text.rstrip())
    Console(soft_wrap=True).print(highlighted)
