"""The learner's own definitions behind a failing call, as text with a syntax tree."""

import ast
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nnkata.calls import Call
from nnkata.course.recording import Recording
from nnkata.course.stub import is_docstring, is_unwritten
from nnkata.run.collect import Work
from nnkata.run.outcome import Place
from nnkata.run.program import Program
from nnkata.run.sources import Cell, Source

Span = tuple[int, int]  # of characters in a snippet's text


@dataclass(eq=False)
class Snippet:
    """One top-level statement."""

    source: Source
    cell: Cell
    above: int  # lines of the cell
    text: str
    node: ast.stmt
    ran: Collection[int]  # the lines of the text that the call ran
    shapes: Mapping[str, tuple[int, ...]]  # of the call's arrays

    def span(self, node: ast.AST) -> Span:
        start = self._offset(node.lineno, node.col_offset)  # type: ignore[attr-defined]
        return start, self._offset(node.end_lineno, node.end_col_offset)  # type: ignore[attr-defined]

    def code(self, node: ast.AST) -> str:
        return self.text[slice(*self.span(node))]

    def place(self, node: ast.AST) -> Place:
        return Place(self.source.path, self.above + getattr(node, "lineno", 1), self.cell.number)

    def statements_run(self) -> list[ast.stmt]:
        """In the order of their lines, without those that only talk."""
        if not isinstance(self.node, (ast.FunctionDef, ast.ClassDef)):
            return [self.node]
        found = [
            node
            for node in ast.walk(self.node)
            if isinstance(node, ast.stmt)
            and not isinstance(node, (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom))
            and not (is_docstring(node) or self.code(node).startswith("print("))
            and any(line in self.ran for line in range(node.lineno, (node.end_lineno or 0) + 1))
        ]
        return sorted(found, key=self.span)

    def parts(self, node: ast.AST) -> Iterator[ast.AST]:
        """A statement and its expressions, without the statements inside it."""
        yield node
        for field, value in ast.iter_fields(node):
            for child in value if isinstance(value, list) else [value]:
                is_own = isinstance(child, ast.AST) and not isinstance(
                    child, (ast.stmt, ast.JoinedStr)
                )
                if is_own and field != "annotation":
                    yield from self.parts(child)

    def values_of(self, name: str) -> list[ast.expr]:
        return [
            node.value
            for node in ast.walk(self.node)
            if isinstance(node, ast.Assign) and name in map(ast.unparse, node.targets)
        ]

    def in_place(self, text: str) -> Source:
        """The whole source, with this text in place of the snippet's."""
        lines = self.cell.text.split("\n")
        lines[self.above : self.above + self.text.count("\n") + 1] = [text]
        cell = self.cell._replace(text="\n".join(lines))
        return self.source._replace(
            cells=tuple(cell if c is self.cell else c for c in self.source.cells)
        )

    @cached_property
    def _lines(self) -> list[tuple[int, bytes]]:
        lines, start = [], 0
        for line in self.text.split("\n"):
            lines.append((start, line.encode(errors="replace")))
            start += len(line) + 1
        return lines

    def _offset(self, line: int, column: int) -> int:
        start, data = self._lines[line - 1]
        return start + len(data[:column].decode(errors="ignore"))


def of(
    work: Work, recording: Recording, call: Call, ran: Collection[tuple[int, int]]
) -> list[Snippet]:
    """`ran` has each cell and line. What the learner wrote for other exercises is left out."""
    exercise = recording.exercise.name
    shapes = {k: v.shape for k, v in call.arguments.items() if isinstance(v, np.ndarray)}
    source, program = work.answers[exercise], Program(work, {})
    program.want(source, recording.uses(call.function))
    others = {n for name, own in work.functions.items() if name != exercise for n in own}
    others = {name for name in others if program.exercise_of(source, name) not in (exercise, None)}
    found = []
    for statement in program.modules[source].needed:
        node, cell = statement.node, next((c for c in source.cells if c == statement.cell), None)
        if cell is None or statement.error or statement.binds & others or is_unwritten(node):
            continue
        above = min([node.lineno, *(d.lineno for d in getattr(node, "decorator_list", []))]) - 1
        text = "\n".join(cell.text.split("\n")[above : node.end_lineno])
        try:
            [own] = ast.parse(text).body  # afresh, since the loader adds to its own trees
        except (SyntaxError, ValueError):
            continue
        if isinstance(own, (ast.FunctionDef, ast.ClassDef, ast.Assign)):
            lines = {line - above for number, line in ran if number == cell.number}
            found.append(Snippet(source, cell, above, text, own, lines, shapes))
    return found
