"""Digests of all that a mark follows from, so that a regrade judges only what has changed."""

import json
import platform
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

import numpy as np

from nnkata import files
from nnkata.course.manifest import ENGINE
from nnkata.course.recording import Recordings
from nnkata.grade import hidden
from nnkata.grade.assignment import Assignment
from nnkata.run.collect import Work
from nnkata.run.sources import Source


class Basis:
    def __init__(self, assignment: Assignment, hidden_folder: Path, confined: bool) -> None:
        course, recordings = assignment.course, Recordings(assignment.course.exercises)
        engine = [
            p for p in sorted(ENGINE.rglob("*.py")) if "bundled" not in p.relative_to(ENGINE).parts
        ]
        settings = [platform.python_version(), np.__version__, confined, course.partial_credit]
        self._engine = _digest([settings, _of_files(engine)])
        self._prerequisites = {n: r.about.prerequisites for n, r in recordings.readable.items()}
        self._exercises = {}
        for name, each in course.exercises.items():
            is_graded = name in assignment.names
            other = hidden.path(hidden_folder, each) if is_graded else each.solution_file
            self._exercises[name] = _of_files([each.recording_file, other])
        self.of_assignment = _digest([self._engine, assignment.names, self._exercises])

    def of_answer(self, work: Work, name: str) -> str:
        """Its code, its checks, and those of each exercise that it may blame or borrow."""
        code = work.files_of(name)
        used = {name} | work.mentioned_in(code)
        used |= {earlier for each in used for earlier in self._prerequisites.get(each, ())}
        code += [source for each in sorted(used) for source in work.files_of(each)]
        checks = [self._exercises[each] for each in sorted(used)]
        return _digest([self._engine, list(map(_of_source, code)), checks])


@lru_cache(maxsize=256)
def _of_source(source: Source) -> str:
    return _digest(source)


def _of_files(paths: Iterable[Path]) -> str:
    return files.digest(*(path.read_bytes() for path in paths if path.is_file()))


def _digest(value: object) -> str:
    return files.digest(json.dumps(value).encode())
