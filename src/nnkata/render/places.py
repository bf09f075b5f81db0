"""A place in a learner's code, as text."""

from nnkata.judge.verdict import Suspect
from nnkata.run.outcome import Place

_ROOM = 72  # for a line of code


def place(where: Place) -> str:
    if where.cell:
        cell = f"{where.path}, cell {where.cell}" if where.path else "your cell"
        return f"{cell}, line {where.line}" if where.line else cell
    if where.line and not where.path:
        return f"line {where.line}"
    return f"{where.path}:{where.line}" if where.line else where.path


def marked(suspect: Suspect) -> str:
    """The line with its place marked below. Of a long line, the part around that."""
    line = suspect.code.replace("\t", " ").rstrip()
    left = max(len(line) - len(line.lstrip()), min(suspect.start - 20, len(line) - _ROOM))
    marks = " " * (suspect.start - left) + "^" * (suspect.end - suspect.start)
    return f"{line[left : left + _ROOM]}\n{marks[:_ROOM]}".rstrip()
