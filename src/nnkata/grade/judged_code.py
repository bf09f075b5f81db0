"""The code that a learner's marks rest on, as Python files for an appeal or a similarity tool."""

import ast

from nnkata.run.collect import Work
from nnkata.run.program import Module, Program
from nnkata.run.sources import suffix


def of(work: Work, names: list[str]) -> dict[str, str]:
    """A Python file is kept whole, for its line numbers. Of a notebook, only what was run is."""
    begun = list(filter(work.has_begun, names))
    files = {each for name in begun for each in work.files_of(name) if not each.problem}
    answers = {work.answers[name] for name in begun}
    if files - answers or any(suffix(each.path) == ".ipynb" for each in files):
        program = Program(work, {})
        for answer in dict.fromkeys(work.answers[name] for name in begun):
            own = [name for name in begun if work.answers[name] is answer]
            program.want(answer, [function for name in own for function in work.functions[name]])
        files &= program.modules.keys()
    return {
        f"{each.path}.py" if suffix(each.path) == ".ipynb" else each.path: (
            _needed_cells(program.modules[each]) if suffix(each.path) == ".ipynb" else each.text
        )
        for each in sorted(files)
    }


def _needed_cells(module: Module) -> str:
    cells: dict[int, list[str]] = {}
    for statement in sorted(module.needed, key=lambda each: each.cell.number):
        node, text = statement.node, statement.cell.text
        if statement.error:
            cells[statement.cell.number] = [f"# {line}" for line in text.splitlines()]
        elif text:
            first = min([node.lineno, *(d.lineno for d in getattr(node, "decorator_list", []))])
            typed = "\n".join(text.split("\n")[first - 1 : node.end_lineno])
            cells.setdefault(statement.cell.number, []).append(_as_python(typed, node))
    return "".join(f"# cell {n}\n" + "\n".join(lines) + "\n\n" for n, lines in cells.items())


def _as_python(typed: str, node: ast.stmt) -> str:
    """As it was typed, unless that holds magics, prompts or other statements."""
    try:
        is_same = [*map(ast.dump, ast.parse(typed).body)] == [ast.dump(node)]
    except SyntaxError:
        is_same = False
    return typed if is_same else ast.unparse(node)
