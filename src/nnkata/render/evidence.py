"""The evidence of a failure, as much of it as fits in so many lines."""

import textwrap
from collections.abc import Iterator

from nnkata.judge.verdict import Failure
from nnkata.render import script, values
from nnkata.render.places import place
from nnkata.run.outcome import CRASH, Fault

_WIDTH = 78


def fitted(failure: Failure, room: float) -> tuple[str, bool]:
    """Also whether the call's values had to be left out."""
    text, is_cut = "", False
    for text, is_cut in _sizes(failure):
        lines = text.split("\n")
        if len(lines) <= room and (room > 999 or max(map(len, lines)) <= _WIDTH):
            return text, is_cut
    return "\n".join(line[:_WIDTH] for line in text.split("\n") if line), is_cut


def _sizes(failure: Failure) -> Iterator[tuple[str, bool]]:
    assert failure.case
    outcome, call, fault = failure.outcome, failure.case.call, failure.outcome.fault
    full = script.of(call, failure.driver) if failure.driver else values.call(call)
    calls = [full, values.packed(full), values.outline(call)]
    if fault and fault.in_loading:
        calls = [""] * 3
    expected = failure.case.expected(failure.form)
    results = [""] if fault else values.comparisons(outcome.value, expected, failure.names)
    for size, detail in [(0, 0), (0, 1), (1, 0), (1, 1), (1, 2), (1, 3), (2, 1), (2, 2), (2, 3)]:
        is_brief = size + detail > 1
        paragraphs = [
            calls[size],
            results[min(detail, len(results) - 1)],
            _printed(outcome.printed, 2 if is_brief else 10),
            _trace(fault, is_brief) if fault else "",
        ]
        yield "\n\n".join(filter(None, paragraphs)), size == 2 and bool(calls[0])


def _printed(printed: str, most: int) -> str:
    lines = printed.splitlines()
    kept = [line[: _WIDTH - 2] for line in lines[:most]] + ["..."] * (len(lines) > most)
    return "\n".join(["it printed", *(f"| {line}" for line in kept)]) if kept else ""


def _trace(fault: Fault, is_brief: bool) -> str:
    lines = []
    own = [each for each in fault.frames if each.place == fault.place] or fault.frames
    for where, function, code in own[-1:] if is_brief else fault.frames:
        shown = "\n".join(line[: _WIDTH - 4] for line in code.split("\n"))
        lines += [place(where) + f" in {function}" * bool(function), textwrap.indent(shown, "    ")]
    error = textwrap.fill(
        fault.text, _WIDTH - 2, max_lines=2 if is_brief else 6, placeholder=" ..."
    )
    return "\n".join([*lines, error if fault.id == CRASH else ""]).strip()
