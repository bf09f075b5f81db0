"""Many calls packed so that a worker can unpack them, and see them unchanged, all at once.

Every array lies in one buffer. It is for screening, where the same calls go to a whole class.
"""

import io
import pickle
from collections.abc import Mapping
from itertools import chain, repeat
from operator import attrgetter, is_
from typing import Any

import numpy as np

from nnkata import plain
from nnkata.calls import Call, Signature


def pack(calls: list[Call], signatures: Mapping[str, Signature]) -> bytes:
    arrays: list[np.ndarray] = []
    lists: list[list[Any]] = []
    shared: dict[Any, Any] = {}  # equal shapes are unpacked as one tuple

    class Pickler(pickle.Pickler):
        def persistent_id(self, value: Any) -> int | None:
            if not isinstance(value, np.ndarray):
                return None
            arrays.append(value)
            return len(arrays) - 1

    def own(value: plain.Plain) -> plain.Plain:
        """So that no two calls share a list."""
        copy = type(value)(map(own, value)) if isinstance(value, (list, tuple)) else value
        lists.extend([copy] if isinstance(copy, list) else [])
        return copy

    rows = []
    for function, arguments in calls:
        by_name = {name: own(value) for name, value in arguments.items()}
        in_order = tuple(by_name.pop(name) for name in signatures[function].required)
        rows.append((function, in_order, by_name))
    Pickler(file := io.BytesIO()).dump((rows, lists))
    pieces = [each.tobytes().ljust(-(-each.nbytes // 8) * 8) for each in arrays]  # aligned
    starts = np.cumsum([0, *map(len, pieces)]).tolist()
    shapes = [shared.setdefault(each.shape, each.shape) for each in arrays]
    types = [np.dtype(each.dtype.char) for each in arrays]
    return pickle.dumps((shapes, types, starts, b"".join(pieces), file.getvalue()))


class Batch:
    def __init__(self, packed: bytes) -> None:
        self._shapes, self._types, starts, self._data, rows = pickle.loads(packed)
        self._buffer = bytearray(self._data)
        view: Any = np.ndarray
        self._arrays = list(map(view, self._shapes, self._types, repeat(self._buffer), starts))
        unpickler = pickle.Unpickler(io.BytesIO(rows))
        unpickler.persistent_load = self._arrays.__getitem__  # type: ignore[method-assign]
        self.calls: list[tuple[str, tuple[Any, ...], dict[str, Any]]]
        self.calls, self._lists = unpickler.load()
        self._lengths, self._items = list(map(len, self._lists)), list(chain(*self._lists))

    def is_unchanged(self) -> bool:
        return bool(
            self._buffer == self._data
            and list(map(attrgetter("shape"), self._arrays)) == self._shapes
            and list(map(attrgetter("dtype"), self._arrays)) == self._types
            and list(map(len, self._lists)) == self._lengths
            and all(map(is_, chain(*self._lists), self._items))
        )
