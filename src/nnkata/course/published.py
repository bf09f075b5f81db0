"""Telling the solutions that nnkata has published from an instructor's own, which are secret."""

import ast
from functools import cache
from pathlib import Path

from nnkata import files
from nnkata.course.manifest import Exercise
from nnkata.course.stub import is_docstring

# The digest of each solution of every release. Lines are added, and never removed.
_DIGESTS = Path(__file__).with_name("published.txt")
_NAMING = ("id", "attr", "arg", "name", "module")


def is_published(exercise: Exercise) -> bool:
    path = exercise.solution_file
    return path.is_file() and digest(path.read_bytes()) in _digests()


@cache
def digest(solution: bytes) -> str:
    """Of its code alone, in any version of Python: to reword a lesson makes no secret of it."""
    try:
        nodes: list[ast.AST] = [ast.parse(solution)]
    except (SyntaxError, ValueError):
        return ""
    for node in nodes:
        nodes += [each for each in ast.iter_child_nodes(node) if not is_docstring(each)]
    words = [
        repr(
            node.value if isinstance(node, ast.Constant) else [getattr(node, f, 0) for f in _NAMING]
        )
        + type(node).__name__
        for node in nodes
    ]
    return files.digest(*map(str.encode, words))


@cache
def _digests() -> set[str]:
    return set(files.read_text(_DIGESTS).split())
