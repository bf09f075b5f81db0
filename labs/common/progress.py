"""A progress bar that rubs itself out, and stays out of pipes and files."""

import sys
from collections.abc import Iterator, Sequence
from typing import TypeVar

Item = TypeVar("Item")
_WIDTH = 40


def bar(items: Sequence[Item], label: str) -> Iterator[Item]:
    if not sys.stdout.isatty():
        yield from items
        return
    shown = ""
    try:
        for done, item in enumerate(items):
            percent = 100 * done // len(items)
            line = f"{label} [{'#' * (_WIDTH * percent // 100):-<{_WIDTH}}] {percent:2}%"
            if line != shown:
                print(f"\r{line}", end="", flush=True)
                shown = line
            yield item
    finally:
        print(f"\r{' ' * len(shown)}\r", end="", flush=True)
