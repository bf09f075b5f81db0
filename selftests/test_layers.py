"""The engine's shape: imports point down, and no exercise is known by name."""

import ast

from nnkata.course import manifest
from references import ROOT

ENGINE = ROOT / "src/nnkata"
LEVELS = {"cli": 5, "learn": 4, "grade": 4, "author": 4, "judge": 3, "course": 2, "answers": 1}
MODULES = {
    path: ast.parse(path.read_bytes()) for path in ENGINE.rglob("*.py") if "__" not in path.name
}


def test_imports_point_down():
    for path, tree in MODULES.items():
        own = path.relative_to(ENGINE).parts[0].removesuffix(".py")
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("nnkata"):
                for part in node.module.split(".")[1:2] or [alias.name for alias in node.names]:
                    is_shared = part not in LEVELS
                    assert is_shared or part == own or LEVELS[part] < LEVELS.get(own, 0), path


def test_the_engine_knows_no_exercise():
    names = manifest.load(ROOT).exercises.keys()
    for path, tree in MODULES.items():
        constants = {node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)}
        assert not constants & names, path
