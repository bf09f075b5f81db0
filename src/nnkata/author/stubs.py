"""Deriving a stub from a solution."""

import ast
from collections.abc import Collection

from nnkata.course import stub
from nnkata.course.stub import is_docstring

_GIVEN = "# given"


def derive(solution: str, checked: Collection[str]) -> str:
    """Keep the lesson, the imports and what is marked `# given`; empty the functions to write."""
    tree, lines = ast.parse(solution), solution.splitlines()
    to_write = functions_to_write(solution, checked)
    blocks: list[str] = []
    previous: ast.stmt | None = None
    for node in tree.body:
        if isinstance(node, ast.FunctionDef) and node.name in to_write:
            text = _emptied(node, lines)
        elif is_given(node, lines) or _is_import(node) or (previous is None and is_docstring(node)):
            text = "\n".join(lines[_first_line(node) - 1 : node.end_lineno])
        else:
            continue
        blocks.append(_gap(previous, node) + text)
        previous = node
    return "".join(blocks) + "\n"


def functions_to_write(solution: str, checked: Collection[str]) -> list[str]:
    """Those that are checked, or that given code calls; the rest are the solution's helpers."""
    tree, lines = ast.parse(solution), solution.splitlines()
    given = [node for node in tree.body if is_given(node, lines)]
    called = {each.id for node in given for each in ast.walk(node) if isinstance(each, ast.Name)}
    return [
        node.name
        for node in tree.body
        if isinstance(node, ast.FunctionDef)
        and node not in given
        and (node.name in checked or node.name in called)
    ]


def is_given(node: ast.stmt, lines: list[str]) -> bool:
    """Whether a statement has the mark on its first line, or on the last line of its `def`."""
    last = _header_end(node, lines) if isinstance(node, ast.FunctionDef) else node.lineno
    return any(_GIVEN in line for line in lines[node.lineno - 1 : last])


def _is_import(node: ast.stmt | None) -> bool:
    return isinstance(node, (ast.Import, ast.ImportFrom))


def _first_line(node: ast.stmt) -> int:
    return min([node.lineno, *(each.lineno for each in getattr(node, "decorator_list", []))])


def _header_end(node: ast.FunctionDef, lines: list[str]) -> int:
    """The line of the colon: comments between it and the body belong to the solution."""
    end = max(node.lineno, node.body[0].lineno - 1)
    while not lines[end - 1].partition("#")[0].strip():
        end -= 1
    return end


def _emptied(node: ast.FunctionDef, lines: list[str]) -> str:
    first = node.body[0]
    if is_docstring(first):
        kept = lines[node.lineno - 1 : first.end_lineno]
    elif lines[first.lineno - 1][: first.col_offset].strip():  # the body is on the line of the def
        kept = [
            *lines[node.lineno - 1 : first.lineno - 1],
            lines[first.lineno - 1][: first.col_offset].rstrip(),
        ]
    else:
        kept = lines[node.lineno - 1 : _header_end(node, lines)]
    return "\n".join([*kept, "    raise NotImplementedError"])


def _gap(previous: ast.stmt | None, node: ast.stmt) -> str:
    if previous is None:
        return ""
    if any(isinstance(each, (ast.FunctionDef, ast.ClassDef)) for each in (previous, node)):
        return "\n\n\n"
    return "\n" if node.lineno - 1 == previous.end_lineno else "\n\n"


def is_only_a_stub(text: bytes) -> bool:
    """Whether a file is some solution's stub, as an interrupted command leaves one."""
    try:
        code = text.decode("utf-8-sig").replace("\r\n", "\n")
        to_write = stub.read(code).to_write
        return bool(to_write) and derive(code, to_write) == code
    except (SyntaxError, ValueError):
        return False
