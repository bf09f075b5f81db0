"""What a worker is sent, and sends back.

A request is pickled. A reply never is: an answer could have written anything in its place, so it is
JSON and raw floats, and nothing in it is trusted.
"""

import pickle
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import IO, Any

import numpy as np

from nnkata import plain
from nnkata.run.outcome import Fault, Frame, Outcome, Part, Place

BEAT = b"\n"  # "that call has ended, and I am on to the next"
LONGEST = 32 * 2**20


def request(kind: str, content: object) -> bytes:
    return pickle.dumps((kind, content), pickle.HIGHEST_PROTOCOL)


def reply(outcomes: list[Outcome]) -> bytes:
    """The length of the floats, the layout, and the floats. Most outcomes are only a value."""
    layout, floats = plain.split([list(each if any(each[1:]) else each[:1]) for each in outcomes])
    return b"%d %b%b" % (len(floats), layout, floats)


class Reply(Sequence[Outcome]):
    """Outcomes that are decoded only if they are looked at."""

    def __init__(self, layout: bytes, floats: np.ndarray) -> None:
        self.layout, self.floats = layout, floats

    @cached_property
    def outcomes(self) -> list[Outcome]:
        return [_outcome(*fields) for fields in plain.join(self.layout, self.floats)]

    def __getitem__(self, index: Any) -> Any:
        return self.outcomes[index]

    def __iter__(self) -> Iterator[Outcome]:
        return iter(self.outcomes)

    def __len__(self) -> int:
        return len(self.outcomes)


def read_reply(line: bytes, rest: IO[bytes]) -> Reply | None:
    """None if the worker ended before it had replied."""
    if not line.endswith(b"\n") and len(line) < LONGEST:
        return None
    length, _, layout = line.partition(b" ")
    if not 0 <= int(length) <= LONGEST or len(line) == LONGEST:
        raise ValueError("too long")
    floats = rest.read(int(length))
    return Reply(layout, np.frombuffer(floats, "<f8")) if len(floats) == int(length) else None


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
