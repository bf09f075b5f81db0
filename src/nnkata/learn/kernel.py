"""The cells that a live kernel has run, as a notebook for the collector."""

import inspect
import linecache
import sys
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

from nnkata.course.manifest import is_library, notebook_name
from nnkata.course.recording import Recordings
from nnkata.run import collect, folders
from nnkata.run.collect import Work
from nnkata.run.sources import Cell, Source


def read(
    exercise: str | None, namespace: Mapping[str, Any], caller: FrameType, recordings: Recordings
) -> tuple[Work, Mapping[str, Any]]:
    """The work, and the values to use for whatever no cell binds.

    The cells answer `exercise`. What they say nothing of is taken from the chapters' notebooks.
    """
    names = recordings[exercise].to_write if exercise else []
    functions = [inspect.unwrap(namespace.get(name, len)) for name in names]
    classes = list(filter(inspect.isclass, functions))
    functions += [m for c in classes for name, m in vars(c).items() if not name.startswith("_")]
    cells = _history(namespace)
    for function in filter(inspect.isfunction, functions):
        first_line = linecache.getline(
            function.__code__.co_filename, function.__code__.co_firstlineno
        )
        if not first_line or not any(first_line.strip() in cell.text for cell in cells):
            cells, namespace = _file_of(function.__code__, caller), function.__globals__
    source = Source("", tuple(cells), is_notebook=True)
    work = collect.collect([source], recordings.readable)
    own = work.answers | ({exercise: source} if exercise else {})
    saved = collect.collect(_chapters(recordings), recordings.readable)
    answers = {name: each for name, each in saved.answers.items() if saved.has_begun(name)} | own
    others = [each for each in saved.sources if each in answers.values()]
    every, stubs = [source, *_helpers(source), *others], work.stubs - {exercise}
    return replace(work, sources=every, answers=answers, stubs=stubs), namespace


def _chapters(recordings: Recordings) -> list[Source]:
    """Those that `kata notebook` wrote, as they were last saved beside this one."""
    names = dict.fromkeys(notebook_name(each.chapter) for each in recordings.exercises.values())
    paths = [Path(name) for name in names if Path(name).is_file()]
    return [folders.source(path.name, folders.DiskEntry(path)) for path in paths]


def _history(namespace: Mapping[str, Any]) -> list[Cell]:
    shell = namespace["get_ipython"]() if "get_ipython" in namespace else None
    typed = shell.history_manager.input_hist_raw if shell else []
    return [Cell(number, text) for number, text in enumerate(typed) if text]


def _file_of(code: CodeType, caller: FrameType | None) -> list[Cell]:
    """For a function that no cell defined: its script, as far as that has run."""
    lines = linecache.getlines(code.co_filename)
    while caller:
        if caller.f_code.co_filename == code.co_filename and caller.f_code.co_name == "<module>":
            lines = lines[: caller.f_lineno]
        caller = caller.f_back
    return [Cell(0, "".join(lines))]


def _helpers(notebook: Source) -> list[Source]:
    """The learner's own files that the kernel has imported."""
    found = [notebook]
    seen = set()
    for source in found:
        words = collect.imported_words(source)
        for name in [name for name in list(sys.modules) if words.issuperset(name.split("."))]:
            path = Path(getattr(sys.modules[name], "__dict__", {}).get("__file__") or "")
            is_installed = any(part.endswith("-packages") for part in path.parts)
            is_foreign = name.startswith(("nnkata", "__")) or is_library(name.partition(".")[0])
            if path.suffix == ".py" and not (is_installed or is_foreign or name in seen):
                seen.add(name)
                found.append(folders.source(path.as_posix(), folders.DiskEntry(path)))
    return found[1:]
