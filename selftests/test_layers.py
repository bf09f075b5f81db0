"""The engine's shape: imports point down, and no exercise is known by name."""

import ast

from nnkata.course import manifest
from references import ROOT

ENGINE = ROOT / "src/nnkata"
LAYERS = [  # from the top; the first name that a module's begins with is its own
    ["cli"],
    ["site"],
    ["learn", "grade", "author"],
    ["render"],
    ["judge.judge"],
    ["diagnose"],
    ["judge"],
    ["process"],
    ["run"],
    ["course"],
    [""],
]
MODULES = {
    path: ast.parse(path.read_bytes()) for path in ENGINE.rglob("*.py") if "__" not in path.name
}


def part(module):
    return next(
        (depth, name)
        for depth, names in enumerate(LAYERS)
        for name in names
        if module.startswith(name)
    )


def test_imports_point_down():
    for path, tree in MODULES.items():
        own = part(".".join(path.relative_to(ENGINE).parts))
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("nnkata"):
                for alias in node.names:
                    other = part(f"{node.module}.{alias.name}".removeprefix("nnkata."))
                    assert other == own or other[0] > own[0], (path, alias.name)


def test_the_engine_knows_no_exercise():
    names = manifest.load(ROOT).exercises.keys() - {"flatten", "axes"}  # NumPy's words too
    for path, tree in MODULES.items():
        constants = {node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)}
        assert not constants & names, path
