"""A learner's files, read once into memory, and which of them import which."""

from pathlib import Path
from typing import NamedTuple

from nnkata import files


class Source(NamedTuple):
    path: str  # as the learner would name it
    data: bytes


Sources = dict[str, Source]  # by module name


def read(folder: Path) -> Sources:
    shown = files.shown(folder)
    prefix = "" if shown == "." else f"{shown}/"
    sources = {}
    for path in folder.glob("*.py"):
        try:
            sources[path.stem] = Source(prefix + path.name, path.read_bytes())
        except OSError:  # an editor's lock file, or a file in the middle of being replaced
            continue
    return sources


def imports(data: bytes) -> set[str]:
    """The names of the modules that a file may import, `exercises.` and dots aside."""
    import ast

    try:
        tree = ast.parse(data)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return set()
    dotted = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            dotted += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            from_package = node.module in (None, "exercises")
            dotted += [alias.name for alias in node.names] if from_package else [str(node.module)]
    return {name.removeprefix("exercises.").partition(".")[0] for name in dotted}


def needed_by(name: str, sources: Sources) -> list[str]:
    """A module's name, then those of the sources that it imports, directly or not."""
    names = [name]
    for each in names:
        if each in sources:
            names += sorted(imports(sources[each].data) & sources.keys() - set(names))
    return names
