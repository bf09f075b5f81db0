"""The fresh cases of one search. They do not depend on the answer, so they can be drawn ahead."""

import secrets
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from nnkata.course import check_file
from nnkata.course.cases import Case, RecordedCheck

CASES = 45  # a check


class Fresh(NamedTuple):
    checks: list[RecordedCheck]
    # Given a check's name, show `fails` cases of it, and then ever simpler ones that fail.
    shrink: Callable[[str, Callable[[Case], bool]], None]


def new_seed() -> int:
    return secrets.randbits(32)


def draw(path: Path, seed: int) -> Fresh:
    from nnkata.course import drawing

    return Fresh(
        drawing.draw(check_file.read(path), seed, CASES, hidden=False), partial(shrink, path, seed)
    )


def shrink(path: Path, seed: int, name: str, fails: Callable[[Case], bool]) -> None:
    from nnkata.course import drawing

    file = check_file.read(path)
    if name in file.checks:
        drawing.shrink(file, name, seed, CASES, fails)
