"""Lifting a driver out of its check file, so that it can be recorded and run beside an answer."""

import ast
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from nnkata import files
from nnkata.course.manifest import is_library
from nnkata.course.recording import Driver
from nnkata.errors import KataError
from nnkata.run import needs, sources, statements
from nnkata.run.statements import ANY_NAME, Statement


def lift(function: Callable[..., Any]) -> Driver:
    """Its own text and that of the helpers that it uses. Nothing else of the file goes with it."""
    path, name = Path(function.__code__.co_filename), function.__name__
    text, where = files.read_text(path), f"{files.shown(path)}:{function.__code__.co_firstlineno}"
    every = [
        replace(each, reads=each.reads - {ANY_NAME}, reads_later=each.reads_later - {ANY_NAME})
        for each in statements.of(sources.of_text(path.name, text))
    ]
    own = [n for each in every if isinstance(n := each.node, ast.FunctionDef) and n.name == name]
    if len(own) != 1 or function.__qualname__ != name or not own[0].args.args:
        raise KataError(f"{where}: write a driver at the top level, as `def NAME(answer, ...)`.")
    [node], answer = own, own[0].args.args[0].arg
    if not isinstance(node.body[-1], ast.Return) or len(_returns(node)) > 1:
        raise KataError(
            f"{where}: a driver has one `return`, at its end. Learners see it as a script."
        )
    uses = [
        each.attr
        for each in ast.walk(node)
        if isinstance(each, ast.Attribute) and getattr(each.value, "id", "") == answer
    ]
    mentions = sum(isinstance(each, ast.Name) and each.id == answer for each in ast.walk(node))
    if not uses or mentions != len(uses):
        raise KataError(f"{where}: a driver reaches the learner's code only as `{answer}.NAME`.")
    needed = needs.of(every, [name], in_order=True)
    _refuse_other_libraries(needed, f"{where}: the driver {name}")
    return Driver(
        "\n\n".join(_text(each, text) for each in needed) + "\n", list(dict.fromkeys(uses))
    )


def refuse_other_results(driver: Driver | None, name: str, expected: Any, path: Path) -> None:
    """Results are matched by their order, so their names must come in the same."""
    for node in ast.parse(driver.code).body if driver else ():
        if isinstance(node, ast.FunctionDef) and node.name == name:
            keys = getattr(_returns(node)[0].value, "keys", [])
            own = [getattr(each, "value", None) for each in keys]
            if own and own != (theirs := list(expected) if isinstance(expected, dict) else []):
                raise KataError(
                    f"{files.shown(path)}: the driver {name} returns {own}, but its reference "
                    f"{theirs or 'no dict'}. They must be the same, in the same order."
                )


def _returns(node: ast.AST) -> list[ast.Return]:
    inner = [each for each in ast.iter_child_nodes(node) if not isinstance(each, ast.FunctionDef)]
    return [
        r for each in inner for r in ([each] if isinstance(each, ast.Return) else _returns(each))
    ]


def _refuse_other_libraries(needed: list[Statement], who: str) -> None:
    for node in [each for statement in needed for each in statement.imports]:
        module = node.module or "" if isinstance(node, ast.ImportFrom) else node.names[0].name
        if not is_library(module.partition(".")[0]):
            raise KataError(
                f"{who} needs {node.names[0].name}, from {module}. A driver runs beside the "
                "answer, so it may use only NumPy, plain Python and helpers in its own file."
            )


def _text(statement: Statement, file: str) -> str:
    """As the author wrote it, unless that line holds other statements too."""
    node = statement.node
    is_plain = statement.imports != [node] and not getattr(node, "decorator_list", None)
    return (is_plain and ast.get_source_segment(file, node)) or ast.unparse(node)
