"""`kata notebook`: a notebook for each chapter, derived from its stubs."""

import ast
import json
import re
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from nnkata import files
from nnkata.course import labs
from nnkata.course.manifest import Course, Exercise, notebook_name
from nnkata.course.recording import Recordings

Cell = tuple[str, str]  # its type and its text

_HOW = """Run the next cell first. Then, for each exercise: read its lesson, replace
`raise NotImplementedError` with your code, run that cell, and run the check below it.
To hand in, save this notebook and upload the `.ipynb` file."""
_INSTALL = """try:
    import nnkata
except ImportError:  # as on Colab
    %pip install --quiet "{}"
    import nnkata"""
_NO_ADDRESS = """# On Colab, first run `%pip install git+URL` with your course's URL.
import nnkata"""


def write(course: Course, folder: Path, only: list[str], url: str | None) -> Iterator[str]:
    recordings, url = Recordings(course.exercises), url or _origin(course.root)
    chosen = recordings.select(course, only)
    chapters = list(dict.fromkeys(each.chapter for each in chosen))
    for chapter, following in zip(chapters, [*chapters[1:], None], strict=False):
        exercises = [each for each in chosen if each.chapter == chapter]
        cells = [*_opening(course, recordings, exercises, url)]
        cells += [cell for each in exercises for cell in _exercise(recordings, each, exercises)]
        cells += _closing(course, exercises, following)
        path, data = folder / notebook_name(chapter), _encoded(cells)
        if path.exists() and path.read_bytes() != data:
            yield f"{files.shown(path)} may hold somebody's work, and is left as it is."
        else:
            files.write(path, data)
            yield f"Wrote {files.shown(path)}"
    if url:
        yield f"On Colab they install the course from {url}, which learners must be able to read."
    else:
        yield "For Colab, give --url with the git URL that learners install the course from."


def _opening(
    course: Course, recordings: Recordings, exercises: list[Exercise], url: str | None
) -> Iterator[Cell]:
    chapter, names = exercises[0].chapter, [each.name for each in exercises]
    parts = [f"# {course.title}: {chapter}", course.introductions.get(chapter), _HOW]
    yield "markdown", "\n\n".join(filter(None, parts))
    setup = _INSTALL.format(f"git+{url.removeprefix('git+')}") if url else _NO_ADDRESS
    used = {each for name in names for each in recordings.current(name).about.prerequisites}
    if earlier := [each for each in course.exercises if each in used and each not in names]:
        setup += f"\n\nnnkata.import_earlier({_quoted(earlier)})"
    yield "code", setup


def _exercise(recordings: Recordings, exercise: Exercise, beside: list[Exercise]) -> Iterator[Cell]:
    name, stub = exercise.name, recordings[exercise.name].verify().about.stub
    tree = ast.parse(stub)
    lesson = ast.get_docstring(tree) or ""
    code = "\n".join(stub.split("\n")[tree.body[0].end_lineno if lesson else 0 :]).strip()
    for each in beside:
        code = re.sub(rf"(?m)^from {each.name} import (.+)$", r"# Uses your \1, from above.", code)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", lesson))])
    yield (
        "markdown",
        f"## {name}{' (optional)' * exercise.optional}\n\n{fence}text\n{lesson}\n{fence}",
    )
    yield "code", code
    helps = ["hint", "solution"] if exercise.solution_file.exists() else ["hint"]
    offer = ", then ".join(f'nnkata.{each}("{name}")' for each in helps)
    yield "code", f'nnkata.verify("{name}")\n# Stuck? Run {offer}'


def _closing(course: Course, exercises: list[Exercise], following: str | None) -> Iterator[Cell]:
    chapter, names = exercises[0].chapter, [each.name for each in exercises]
    yield "markdown", "## Your progress"
    is_whole = exercises == course.chapters[chapter]
    yield "code", f"nnkata.progress({_quoted([chapter] if is_whole else names)})"
    for lab in labs.of(course).values():
        own = [each for each in lab.needs() if course.exercises[each].chapter == chapter]
        if lab.chapter == chapter and set(own) <= set(names):
            options = f'`nnkata.lab("{lab.name}", "--help")` lists its options.'
            yield "markdown", f"## Lab: {lab.name}\n\n{lab.summary} {options}"
            yield "code", f'nnkata.lab("{lab.name}")'
    if following:
        yield "markdown", f"Save this notebook. The next is `{notebook_name(following)}`."


def _quoted(words: list[str]) -> str:
    return ", ".join(map(json.dumps, words))


def _encoded(cells: list[Cell]) -> bytes:
    def cell(number: int, kind: str, text: str) -> dict[str, Any]:
        own = {"cell_type": kind, "id": f"cell-{number}", "metadata": {}}
        unrun: dict[str, Any] = {"execution_count": None, "outputs": []} if kind == "code" else {}
        return own | unrun | {"source": text.splitlines(keepends=True)}

    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {
        "cells": [cell(number, *each) for number, each in enumerate(cells)],
        "metadata": {"kernelspec": kernel, "language_info": {"name": "python"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, indent=1).encode() + b"\n"


def _origin(root: Path) -> str | None:
    """Where this clone came from, as an https address with no name or token in it."""
    with suppress(OSError):
        command = ["git", "config", "--file", str(root / ".git/config"), "remote.origin.url"]
        origin = subprocess.run(command, capture_output=True, text=True).stdout.strip()
        if match := re.fullmatch(r"https://(?:.*@)?([\w.:/~-]+)|git@([\w.-]+):([\w./~-]+)", origin):
            return f"https://{match[1] or f'{match[2]}/{match[3]}'}"
    return None
