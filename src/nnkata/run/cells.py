"""Parsing code that was written for IPython. Each line keeps its number."""

import ast
import re
import textwrap
from typing import NamedTuple

from nnkata.run.sources import Cell, Source

_MOST_PARSED = 10_000_000  # characters, over all attempts at one cell
_RUNS_ITS_BODY = ("time", "capture", "prun")
_SHELL = r"(?:[\w, ]+= *)?!"
_IPYTHON = rf"{_SHELL}|(?:[\w, ]+= *)?%|\?|[\w.]+\?+ *$|(?:pip|conda|cd|ls|mkdir) "
_AS_PYTHON = [  # the magics that bind names
    (r"([\w, ]+= *)?%time +(.+)", r"\1\2"),
    (r"%pylab", "import numpy, numpy as np; from numpy import *"),
    (
        r"""%run +(?:-i +)?["']?(?:\S*/)?([^\W\d]\w*)(?:\.py|\.ipynb)?["']? *$""",
        r"from \1 import *",
    ),
]
_COLAB_MAGIC = re.compile(r"^# (%%\w+).*\n((?:#(?: .*)?\n?)*)", re.MULTILINE)
_JUPYTER_MAGIC = re.compile(r"^get_ipython\(\)\.run_cell_magic\('(\w+)', '.*?', (.*)\)$", re.M)


class Unreadable(NamedTuple):
    error: SyntaxError
    text: str


def parse(source: Source, cell: Cell, filename: str) -> tuple[list[ast.stmt], list[Unreadable]]:
    """A cell that is not Python is lost whole, as in a kernel; an export loses only that block."""
    is_export = source.is_notebook and not cell.number
    text = _exported(cell.text) if is_export else _typed(cell.text) if cell.number else cell.text
    lines = text.split("\n")
    lost: list[Unreadable] = []
    for _ in range(_MOST_PARSED // (len(text) + 1000)):
        try:
            return ast.parse("\n".join(lines), filename).body, lost
        except (RecursionError, MemoryError, ValueError):
            break
        except SyntaxError as error:
            index = min(error.lineno or 1, len(lines)) - 1
            if _replace_magic(lines, index, _IPYTHON if source.is_notebook else _SHELL):
                continue
            if not is_export or not (block := _remove_block(lines, index)).strip():
                return [], [Unreadable(error, text)]
            lost.append(Unreadable(error, block))
    return [], [Unreadable(SyntaxError("too hard to parse", (filename, 1, 1, "")), text)]


def _typed(text: str) -> str:
    """As IPython takes a cell: without its cell magic, pasted prompts, or a shared indent."""
    if magic := re.match(r"\s*%%(\w+).*", text):
        runs = magic[1] in _RUNS_ITS_BODY
        return "\n" * magic[0].count("\n") + text[magic.end() :] if runs else ""
    if text.lstrip().startswith(">>>"):
        text = re.sub(r"(?m)^ *(?:>>>|\.\.\.) ?", "", text)
    return textwrap.dedent(text)


def _exported(text: str) -> str:
    """Bring back the bodies of cell magics, which Colab comments out and Jupyter quotes."""

    def uncommented(found: re.Match[str]) -> str:
        body = re.sub(r"(?m)^# ?", "", found[2])
        return f"\n{body}" if found[1][2:] in _RUNS_ITS_BODY else found[0]

    def unquoted(found: re.Match[str]) -> str:
        try:
            return str(ast.literal_eval(found[2])) if found[1] in _RUNS_ITS_BODY else found[0]
        except (SyntaxError, ValueError):
            return found[0]

    return _JUPYTER_MAGIC.sub(unquoted, _COLAB_MAGIC.sub(uncommented, text))


def _replace_magic(lines: list[str], index: int, pattern: str) -> bool:
    """Only a line that Python has refused is looked at: in brackets, % and != are Python."""
    code = lines[index].lstrip()
    if not re.match(pattern, code):
        return False
    indent = lines[index].removesuffix(code)
    python = next((m.expand(new) for old, new in _AS_PYTHON if (m := re.match(old, code))), None)
    end = index + 1
    while python is None and lines[end - 1].endswith("\\") and end < len(lines):
        end += 1
    lines[index:end] = [indent + (python or "pass"), *[""] * (end - index - 1)]
    return True


def _remove_block(lines: list[str], index: int) -> str:
    starts = [n for n, line in enumerate(lines) if re.match(r"[^\s#)\]}]", line)]
    start = max((n for n in starts if n <= index), default=0)
    end = min((n for n in starts if n > index), default=len(lines))
    block = "\n".join(lines[start:end])
    lines[start:end] = [""] * (end - start)
    return block
