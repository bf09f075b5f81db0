"""What a worker is sent and sends back, as lines of JSON.

An answer could have written anything in place of a reply, so nothing in one is trusted.
"""

import json
from typing import Any

from nnkata import plain
from nnkata.calls import Signature
from nnkata.run.collect import Work
from nnkata.run.outcome import Fault, Frame, Outcome, Place, Task
from nnkata.run.sources import Cell, Source

BEAT = b"\n"  # "that call has ended, and I am on to the next"
LONGEST = 32 * 2**20


def encode_work(work: Work) -> bytes:
    numbers = {id(source): number for number, source in enumerate(work.sources)}
    answers = {name: numbers[id(source)] for name, source in work.answers.items()}
    return _line("work", work.sources, work.functions, answers)


def decode_work(files: Any, functions: Any, answers: Any) -> Work:
    sources = [_source(*fields) for fields in files]
    return Work(sources, functions, {name: sources[number] for name, number in answers.items()})


def encode_task(task: Task) -> bytes:
    signatures = [[name, list(fields)] for name, fields in task.signatures.items()]
    lent = {name: json.dumps(source) for name, source in task.lent.items()}
    return plain.dumps(["load", task.exercise, signatures, task.given, lent])


def decode_task(exercise: str, signatures: Any, given: str, lent: Any) -> Task:
    return Task(
        exercise,
        {name: Signature(*fields) for name, fields in signatures},
        given,
        {name: _source(*json.loads(text)) for name, text in lent.items()},
    )


def encode_outcomes(outcomes: list[Outcome]) -> bytes:
    """Most outcomes are only a value, and are sent as only that."""
    return plain.dumps([list(each if any(each[1:]) else each[:1]) for each in outcomes])


def decode_outcomes(reply: bytes, count: int) -> list[Outcome]:
    outcomes = [_outcome(*fields) for fields in plain.loads(reply)]
    if len(outcomes) != count and not (len(outcomes) < count and outcomes[-1].ran_away):
        raise ValueError("the wrong number of outcomes")
    return outcomes


def are_places(value: Any, count: int) -> bool:
    return (
        isinstance(value, list)
        and len(value) == count
        and all(isinstance(each, tuple) and [*map(type, each)] == [str, int, int] for each in value)
    )


def _line(*fields: Any) -> bytes:
    return json.dumps(fields).encode() + b"\n"


def _source(path: str, cells: Any, *rest: Any) -> Source:
    return Source(path, tuple(Cell(*each) for each in cells), *rest)


def _outcome(value: Any, *details: Any) -> Outcome:
    if not details:
        return Outcome(plain.of(value))
    fault, printed, used, warnings = details
    return Outcome(
        plain.of(value),
        None if fault is None else _fault(*fault),
        str(printed),
        [(str(exercise), str(function)) for exercise, function in used],
        list(map(str, warnings)),
    )


def _fault(id: Any, text: Any, error: Any, place: Any, frames: Any, in_loading: Any) -> Fault:
    shown = tuple(Frame(_place(*at), _text(name), _text(code)) for at, name, code in frames[:9])
    return Fault(_text(id), _text(text), _text(error), _place(*place), shown, bool(in_loading))


def _place(path: Any, line: Any, cell: Any) -> Place:
    return Place(_text(path), int(line), int(cell))


def _text(value: Any) -> str:
    return str(value)[:2000]
