"""Reading an exercise's catalogue of mistakes, and making each one by editing the solution."""

import ast
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product
from typing import Any

from nnkata import files
from nnkata.course.manifest import Exercise
from nnkata.course.stub import is_docstring
from nnkata.errors import KataError, refuse_unknown


@dataclass(frozen=True)
class Mistake:
    label: str  # where it is in the catalogue
    solution: str  # without its docstrings
    changes: tuple[tuple[int, str, str], ...]  # each with where it starts, the old text and the new
    say: str  # empty where the general diagnosis is enough
    name: str
    variant: int

    @property
    def code(self) -> str:
        return edited(self.solution, self.changes) or ""


@dataclass(frozen=True)
class Catalogue:
    mistakes: list[Mistake]
    equivalent: list[str]  # mutants that no input can tell from the solution


def edited(code: str, changes: Iterable[tuple[int, str, str]]) -> str | None:
    """None if two of the changes overlap."""
    bound = len(code)
    for start, old, new in sorted(changes, reverse=True):
        if start + len(old) > bound:
            return None
        code, bound = code[:start] + new + code[start + len(old) :], start
    return code


def read(exercise: Exercise, solution: str) -> Catalogue:
    path = exercise.mistakes_file
    where = files.shown(path)
    content = files.read_toml(path) if path.exists() else {}
    refuse_unknown(content, ["mistake", "equivalent"], where)
    mistakes = []
    for number, entry in enumerate(_tables(content, "mistake", where), start=1):
        mistakes += _variants(entry, solution, f"{where}, mistake {number}")
    equivalent = []
    for entry in _tables(content, "equivalent", where):
        refuse_unknown(entry, ["mutant", "why"], where)
        if not all(isinstance(entry.get(key), str) and entry[key] for key in ("mutant", "why")):
            raise KataError(f"{where}: each [[equivalent]] needs a `mutant` and a `why`.")
        equivalent.append(entry["mutant"])
    return Catalogue(mistakes, equivalent)


def _tables(content: dict[str, Any], key: str, where: str) -> list[dict[str, Any]]:
    tables = content.get(key, [])
    if not (isinstance(tables, list) and all(isinstance(table, dict) for table in tables)):
        raise KataError(f"{where}: begin each {key} with [[{key}]], in double brackets.")
    return tables


def _variants(entry: dict[str, Any], solution: str, where: str) -> list[Mistake]:
    """An edit is [old, new]. With several new texts, each makes a variant of the mistake."""
    refuse_unknown(entry, ["edits", "say", "name"], where)
    edits, say = entry.get("edits"), entry.get("say", "")
    if not (isinstance(edits, list) and edits and all(map(_is_edit, edits))):
        raise KataError(f'{where}: write its edits as `edits = [["old text", "new text"]]`.')
    if not isinstance(say, str):
        raise KataError(f"{where}: `say` must be a sentence in quotes.")
    name = entry.get("name", "")
    if "name" in entry and not (isinstance(name, str) and name.strip() and say):
        raise KataError(f"{where}: `name` must be text in quotes, and needs a `say` beside it.")
    code = _without_docstrings(solution)
    for old, *_ in edits:
        if code.count(old) != 1:
            raise KataError(
                f"{where}: {old!r} must occur once in the solution outside its docstrings, "
                f"but occurs {code.count(old)} times."
            )
    variants = []
    for number, news in enumerate(product(*(edit[1:] for edit in edits))):
        changes = [(code.index(old), old, new) for (old, *_), new in zip(edits, news, strict=True)]
        if edited(code, changes) is None:
            raise KataError(f"{where}: its edits overlap.")
        label = f"{where} ({news[0].strip()!r})"
        variants.append(Mistake(label, code, tuple(changes), " ".join(say.split()), name, number))
    return variants


def _is_edit(edit: object) -> bool:
    return isinstance(edit, list) and len(edit) >= 2 and all(isinstance(t, str) for t in edit)


def _without_docstrings(solution: str) -> str:
    lines = solution.splitlines()
    for node in ast.walk(ast.parse(solution)):
        if isinstance(node, ast.Expr) and is_docstring(node):
            for index in range(node.lineno - 1, node.end_lineno or 0):
                lines[index] = ""
    return "\n".join(lines) + "\n"
