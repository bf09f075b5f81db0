"""Explaining why Python cannot read a file, from the line at which it gave up."""

import re

from nnkata.judge.verdict import Diagnosis
from nnkata.run.outcome import Fault

ERRORS = ("SyntaxError", "IndentationError", "TabError")

_BY_LINE = [
    (
        r"^(<{7}|={7}|>{7})",
        "merge-marks",
        "This line is a mark that git left in a merge. Keep the lines that you want, and delete "
        "each line of <, = or > signs.",
    ),
    (
        r"^\s*(\w+ *= *)?%[%a-z]",
        "notebook-magic",
        "A line that begins with % is a notebook's command, a magic, and not Python. Delete it.",
    ),
    (
        "[\u00a0\u2000-\u200d\u202f\u3000]",
        "invisible-space",
        "This line holds a no-break space, or another that Python does not take. It comes from "
        "pasting. Delete the spaces, and type them again.",
    ),
    (
        "[\u2018\u2019\u201c\u201d]",
        "curly-quotes",
        "This line holds curly quotes, as a word processor makes them. Type straight ones.",
    ),
    (
        "[\u2212\u2013\u2014\u00d7\u00f7\u00b2\u00b7]",
        "typeset-sign",
        "This line holds a typeset sign, from pasting a formula. Type -, *, / and ** instead.",
    ),
    (r"^return\b", "unindented-return", "This `return` lies outside the function. Indent it."),
    (
        r"^\s*(def|for|while|if|elif|else)\b[^:#]*[\w)\]]\s*$",
        "missing-colon",
        "Python cannot read this line. One that opens a block must end with a colon.",
    ),
]


def explain(fault: Fault, line: str) -> Diagnosis:
    for pattern, id, text in _BY_LINE:
        if re.search(pattern, line) and (id != "missing-colon" or fault.error == "SyntaxError"):
            return Diagnosis(id, text)
    if fault.error != "SyntaxError":
        text = "This line's indentation does not fit the lines above it. Use four spaces a level."
        return Diagnosis("indentation", text)
    return Diagnosis("syntax-error", "Python cannot read your file: it has a syntax error.")
