"""Which exercises a solution or a lab imports."""

import ast
from collections.abc import Mapping


def of(code: str | bytes) -> set[str]:
    """The names of the modules that a file may import, `exercises.` and dots aside."""
    try:
        tree = ast.parse(code)
    except (SyntaxError, ValueError):
        return set()
    dotted = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            dotted += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            from_package = node.module in (None, "exercises")
            dotted += [alias.name for alias in node.names] if from_package else [str(node.module)]
    return {name.removeprefix("exercises.").partition(".")[0] for name in dotted}


def closure(name: str, modules: Mapping[str, bytes]) -> list[str]:
    """A module's name, then those of the modules that it imports, directly or not."""
    names = [name]
    for each in names:
        names += sorted(of(modules[each]) & modules.keys() - set(names))
    return names
