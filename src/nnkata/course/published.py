"""Telling the solutions that nnkata has published from an instructor's own, which are secret."""

from functools import cache
from pathlib import Path

from nnkata import files
from nnkata.course.manifest import Exercise

# The digest of each solution of every release. Lines are added, and never removed.
DIGESTS = Path(__file__).with_name("published.txt")


def is_published(exercise: Exercise) -> bool:
    path = exercise.solution_file
    return path.is_file() and files.digest(path.read_bytes()) in _digests()


@cache
def _digests() -> set[str]:
    return set(files.read_text(DIGESTS).split())
