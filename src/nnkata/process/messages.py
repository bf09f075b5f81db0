"""What a worker is sent, and sends back.

A request is pickled. A reply never is: an answer could have written anything in its place, so it is
a line of JSON, and nothing in it is trusted. Only screening sends raw floats after that line.
"""

import pickle
from typing import IO, Any

import numpy as np

from nnkata import plain
from nnkata.process import columns
from nnkata.run.outcome import Fault, Frame, Outcome, Part, Place

BEAT = b"\n"  # "that call has ended, and I am on to the next"
LONGEST = 32 * 2**20


def request(kind: str, content: object) -> bytes:
    return pickle.dumps((kind, content), pickle.HIGHEST_PROTOCOL)


def reply(outcomes: list[Outcome]) -> bytes:
    """Most outcomes are only a value."""
    return plain.dumps([list(each if any(each[1:]) else each[:1]) for each in outcomes])


def read_reply(line: bytes) -> list[Outcome]:
    return [_outcome(*fields) for fields in plain.loads(line)]


def screened(values: list[Any] | None) -> bytes:
    """The length of the floats, the layout, and the floats. No results at all are never right."""
    try:
        layout, floats = columns.split(values or [])
    except Exception:  # they are the answer's own objects
        layout, floats = columns.split([])
    return b"%d %b%b" % (len(floats), layout, floats)


def read_screened(line: bytes, rest: IO[bytes]) -> tuple[bytes, np.ndarray]:
    length, _, layout = line.partition(b" ")
    if not 0 <= int(length) <= LONGEST or len(floats := rest.read(int(length))) != int(length):
        raise ValueError("too long, or cut short")
    return layout, np.frombuffer(floats, "<f8")


def are_places(value: Any, count: int) -> bool:
    return (
        isinstance(value, list)
        and len(value) == count
        and all(isinstance(each, tuple) and [*map(type, each)] == [str, int, int] for each in value)
    )


def _outcome(value: Any, *details: Any) -> Outcome:
    if not details:
        return Outcome(plain.of(value))
    fault, printed, used, warnings, steps, lines, scene = details
    return Outcome(
        plain.of(value),
        None if fault is None else _fault(*fault),
        str(printed),
        [(str(exercise), str(function)) for exercise, function in used],
        list(map(str, warnings)),
        int(steps),
        [(int(cell), int(line)) for cell, line in lines],
        [_part(*fields) for fields in scene],
    )


def _fault(id: Any, text: Any, error: Any, place: Any, frames: Any, in_loading: Any) -> Fault:
    shown = tuple(Frame(_place(*at), _text(name), _text(code)) for at, name, code in frames[:9])
    return Fault(_text(id), _text(text), _text(error), _place(*place), shown, bool(in_loading))


def _part(code: Any, kind: Any, shape: Any, dtype: Any, number: Any, names: Any) -> Part:
    sizes, words = tuple(map(int, shape)), tuple(map(_text, names))
    return Part(_text(code), _text(kind), sizes, _text(dtype), float(number), words)


def _place(path: Any, line: Any, cell: Any) -> Place:
    return Place(_text(path), int(line), int(cell))


def _text(value: Any) -> str:
    return str(value)[:2000]
