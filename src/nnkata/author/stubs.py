"""Deriving a stub from a solution."""

import ast
import re
from collections.abc import Collection

from nnkata.course.stub import is_docstring, is_unwritten

_GIVEN = re.compile(r"#\s*given\s*(?:$|[:#])")  # and not "# given x, square it"

Definition = ast.FunctionDef | ast.ClassDef


def derive(solution: str, checked: Collection[str]) -> str:
    """Keep the lesson, the imports and what is marked `# given`; empty what is to be written."""
    tree, lines = ast.parse(solution), solution.splitlines()
    names = to_write(solution, checked)
    blocks: list[str] = []
    previous: ast.stmt | None = None
    for node in tree.body:
        if isinstance(node, Definition) and node.name in names:
            text = (
                _skeleton(node, lines) if isinstance(node, ast.ClassDef) else _emptied(node, lines)
            )
        elif is_given(node, lines) or _is_import(node) or (previous is None and is_docstring(node)):
            text = _whole(node, lines)
        else:
            continue
        blocks.append(_gap(previous, node) + text)
        previous = node
    return "".join(blocks) + "\n"


def to_write(solution: str, checked: Collection[str]) -> list[str]:
    """Those that are checked, or that given code calls; the rest are the solution's helpers."""
    tree, lines = ast.parse(solution), solution.splitlines()
    given = [node for node in tree.body if is_given(node, lines)]
    called = {each.id for node in given for each in ast.walk(node) if isinstance(each, ast.Name)}
    return [
        node.name
        for node in tree.body
        if isinstance(node, Definition)
        and node not in given
        and (node.name in checked or node.name in called)
    ]


def is_given(node: ast.stmt, lines: list[str]) -> bool:
    """Whether a statement has the mark on its first line, or on the last line of its header."""
    last = _header_end(node, lines) if isinstance(node, Definition) else node.lineno
    return any(_GIVEN.search(line) for line in lines[node.lineno - 1 : last])


def is_only_a_stub(text: bytes) -> bool:
    """Whether a file is some solution's stub, as an interrupted command leaves one."""
    try:
        code = text.decode("utf-8-sig").replace("\r\n", "\n")
        names = [
            n.name for n in ast.parse(code).body if isinstance(n, Definition) and is_unwritten(n)
        ]
        return bool(names) and derive(code, names) == code
    except (SyntaxError, ValueError):
        return False


def _is_import(node: ast.stmt | None) -> bool:
    return isinstance(node, (ast.Import, ast.ImportFrom))


def _first_line(node: ast.stmt) -> int:
    return min([node.lineno, *(each.lineno for each in getattr(node, "decorator_list", []))])


def _whole(node: ast.stmt, lines: list[str]) -> str:
    return "\n".join(lines[_first_line(node) - 1 : node.end_lineno])


def _header_end(node: Definition, lines: list[str]) -> int:
    """The line of the colon: comments between it and the body belong to the solution."""
    end = max(node.lineno, _first_line(node.body[0]) - 1)
    while not lines[end - 1].partition("#")[0].strip():
        end -= 1
    return end


def _opening(node: Definition, lines: list[str]) -> list[str]:
    """Its header and its docstring."""
    first = node.body[0]
    if is_docstring(first):
        return lines[node.lineno - 1 : first.end_lineno]
    if lines[first.lineno - 1][: first.col_offset].strip():  # the body is on the line of the def
        last = lines[first.lineno - 1][: first.col_offset].rstrip()
        return [*lines[node.lineno - 1 : first.lineno - 1], last]
    return lines[node.lineno - 1 : _header_end(node, lines)]


def _emptied(node: ast.FunctionDef, lines: list[str]) -> str:
    return "\n".join(
        [*_opening(node, lines), f"{' ' * node.col_offset}    raise NotImplementedError"]
    )


def _skeleton(node: ast.ClassDef, lines: list[str]) -> str:
    """Its fields and public methods. A method such as `_gates` is the solution's helper."""

    def decorators(each: Definition) -> list[str]:
        return lines[_first_line(each) - 1 : each.lineno - 1]

    text, previous = "\n".join([*decorators(node), *_opening(node, lines)]), None
    for each in node.body:
        if is_given(each, lines) or isinstance(each, ast.AnnAssign):
            part = _whole(each, lines)
        elif isinstance(each, ast.FunctionDef) and not re.match(r"_(?!_\w+__$)", each.name):
            part = "\n".join([*decorators(each), _emptied(each, lines)])
        else:
            continue
        is_first = previous is None and not is_docstring(node.body[0])
        is_close = is_first or (previous and _first_line(each) - 1 == previous.end_lineno)
        text, previous = text + ("\n" if is_close else "\n\n") + part, each
    return text


def _gap(previous: ast.stmt | None, node: ast.stmt) -> str:
    if previous is None:
        return ""
    if any(isinstance(each, Definition) for each in (previous, node)):
        return "\n\n\n"
    return "\n" if node.lineno - 1 == previous.end_lineno else "\n\n"
