"""A lesson's plain text, cut into prose and lists that can reflow, and tables that must not."""

import re
import textwrap
from typing import Literal, NamedTuple

_ITEM = re.compile(r"(?m)^(?:(\d+)\.|-) ")


class Block(NamedTuple):
    kind: Literal["prose", "fixed", "bullets", "steps"]
    items: list[str]
    start: int = 1  # the number of the first step


def blocks(lesson: str) -> list[Block]:
    found: list[Block] = []
    for paragraph in re.split(r"\n\s*\n", lesson):
        for block in _blocks(paragraph):
            if found and found[-1].kind == block.kind == "fixed":
                found[-1].items.extend(block.items)
            else:
                found.append(block)
    return [
        each._replace(items=[textwrap.dedent("\n\n".join(each.items))])
        if each.kind == "fixed"
        else each
        for each in found
    ]


def _blocks(paragraph: str) -> list[Block]:
    """Whatever may depend on its layout keeps it."""
    text = textwrap.dedent(paragraph)
    opening, *marked = _ITEM.split(text)
    numbers, items = marked[::2], marked[1::2]
    is_laid_out = re.search(r"\S   *\S|^ *(>>>|```|\|)", text, re.MULTILINE)
    if is_laid_out or re.search(r"(?m)^ ", opening) or (paragraph.startswith("    ") and opening):
        return [Block("fixed", [paragraph])]
    found = [Block("prose", [_joined(opening)])] if opening else []
    if items:
        kind: Literal["steps", "bullets"] = "steps" if numbers[0] else "bullets"
        found.append(Block(kind, list(map(_joined, items)), int(numbers[0] or 1)))
    return found


def _joined(lines: str) -> str:
    return " ".join(lines.split())
