"""A course's labs, and the exercises that each needs, read from its script without running it."""

import argparse
import ast
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from nnkata import files
from nnkata.course import imports
from nnkata.course.manifest import Course, bare_name
from nnkata.errors import KataError, suggestion

# As in `from adam import adam_update  # with --optimizer adam, the default`.
_ON_REQUEST = re.compile(r"(?m)^((?:from|import) .+)# with (--[\w-]+) (\w+)(, \w+ default)?$")


@dataclass(frozen=True)
class Lab:
    course: Course
    path: Path

    @property
    def name(self) -> str:
        return self.path.stem

    @cached_property
    def text(self) -> str:
        return files.read_text(self.path)

    def parse(self) -> ast.Module:
        try:
            return ast.parse(self.text)
        except SyntaxError as error:
            raise KataError(f"{files.shown(self.path)}:{error.lineno}: {error.msg}") from None

    @property
    def summary(self) -> str:
        return (ast.get_docstring(self.parse()) or "").partition("\n")[0]

    @cached_property
    def imported(self) -> list[str]:
        found = imports.of(self.text)
        return [name for name in self.course.exercises if name in found]

    def needs(self, arguments: Sequence[str] = ()) -> list[str]:
        """The exercises that it imports, but for those that only other options would use."""
        unused = set()
        for line, flag, word, is_default in _ON_REQUEST.findall(self.text):
            parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
            parser.add_argument(flag, dest="words", nargs="?", const="", default=None)
            given = parser.parse_known_args(arguments)[0].words
            if not (is_default if given is None else word in re.findall(r"\w+", given)):
                unused |= imports.of(line)
        return [name for name in self.imported if name not in unused]

    @property
    def chapter(self) -> str | None:
        """The one that unlocks it."""
        return next((self.course.exercises[name].chapter for name in self.needs()[-1:]), None)


def of(course: Course) -> dict[str, Lab]:
    paths = sorted((course.root / "labs").glob("[!_.]*.py"))
    return {path.stem: Lab(course, path) for path in paths}


def named(course: Course, word: str) -> Lab:
    labs, name = of(course), bare_name(word)
    if name not in labs:
        advice = suggestion(name, labs) or " `kata lab` lists them."
        raise KataError(f"There is no lab called {word!r}.{advice}")
    return labs[name]
