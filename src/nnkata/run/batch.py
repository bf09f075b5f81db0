"""Many calls packed so that a worker can unpack them, and see them unchanged, all at once.

It is for screening, where the same calls go to a whole class. Arrays of one shape and type are
stacked, since NumPy makes the rows of a stack far sooner than as many arrays of their own.
"""

import io
import pickle
from collections.abc import Mapping
from itertools import chain, count
from operator import attrgetter, is_
from typing import Any

import numpy as np

from nnkata import plain
from nnkata.calls import Call, Signature


def pack(calls: list[Call], signatures: Mapping[str, Signature]) -> bytes:
    stacks: dict[tuple[tuple[int, ...], str], list[np.ndarray]] = {}
    lists: list[list[Any]] = []

    def own(value: plain.Plain) -> plain.Plain:
        """So that no two calls share an array or a list."""
        if isinstance(value, np.ndarray):
            stacks.setdefault((value.shape, value.dtype.char), []).append(value := value.view())
        elif isinstance(value, (list, tuple)):
            value = type(value)(map(own, value))
            lists.extend([value] if isinstance(value, list) else [])
        return value

    rows = []
    nothing: dict[str, Any] = {}  # one for all, since a forked worker copies each that it touches
    for function, arguments in calls:
        by_name = {name: own(value) for name, value in arguments.items()}
        in_order = tuple(by_name.pop(name) for name in signatures[function].required)
        rows.append((function, in_order, by_name or nothing))
    numbers = dict(zip(map(id, chain(*stacks.values())), count()))

    class Pickler(pickle.Pickler):
        def persistent_id(self, value: Any) -> int | None:
            return numbers.get(id(value))

    Pickler(file := io.BytesIO()).dump((rows, lists))
    stacked = [
        ((len(s), *shape), kind, np.array(s).tobytes()) for (shape, kind), s in stacks.items()
    ]
    return pickle.dumps((stacked, file.getvalue()))


class Batch:
    def __init__(self, packed: bytes) -> None:
        stacked, rows = pickle.loads(packed)
        self._data = [data for _, _, data in stacked]
        self._buffers = list(map(bytearray, self._data))
        self._arrays: list[np.ndarray] = []
        self._shapes: list[tuple[int, ...]] = []
        for (shape, kind, _), buffer in zip(stacked, self._buffers, strict=True):
            stack = np.ndarray(shape, kind, buffer)
            self._arrays += list(stack) if shape[1:] else [stack[n, ...] for n in range(shape[0])]
            self._shapes += [shape[1:]] * shape[0]
        self._types = list(map(attrgetter("dtype"), self._arrays))
        unpickler = pickle.Unpickler(io.BytesIO(rows))
        unpickler.persistent_load = self._arrays.__getitem__  # type: ignore[method-assign]
        self.calls: list[tuple[str, tuple[Any, ...], dict[str, Any]]]
        self.calls, self._lists = unpickler.load()
        self._lengths, self._items = list(map(len, self._lists)), list(chain(*self._lists))

    def is_unchanged(self) -> bool:
        return (
            self._buffers == self._data
            and list(map(attrgetter("shape"), self._arrays)) == self._shapes
            and list(map(attrgetter("dtype"), self._arrays)) == self._types
            and list(map(len, self._lists)) == self._lengths
            and all(map(is_, chain(*self._lists), self._items))
        )
