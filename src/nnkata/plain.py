"""Plain data: arrays, numbers, strings, None, and lists and tuples of them.

Nothing else is recorded, compared, or sent between processes. An object of the learner's own
class therefore never takes part in a comparison, and nothing that it sends is unpickled.
"""

import json
from binascii import a2b_base64, b2a_base64
from collections.abc import Iterator
from numbers import Integral, Real
from typing import Any

import numpy as np

Plain = Any

MOST_NUMBERS = 100_000
_DEEPEST = 8
_SEQUENCES = (list, tuple)
_FLOAT = np.dtype("<f8")
_DTYPES = {"f": _FLOAT, "i": np.dtype("<i8"), "u": np.dtype("<i8"), "b": np.dtype("?")}


class NotPlain(Exception):
    """Its text says what the value is instead, as in "a dict"."""


def of(value: object, most: int = MOST_NUMBERS) -> Plain:
    """Return `value` in plain types, or raise NotPlain. A plain array is not copied."""
    return _converted(value, [most], 0)


def _converted(part: Any, room: list[int], depth: int) -> Plain:
    is_array = isinstance(part, np.ndarray)
    room[0] -= part.size if is_array else 1
    if room[0] < 0:
        raise NotPlain(f"a huge result of more than {MOST_NUMBERS:,} numbers")
    if is_array:
        return part if type(part) is np.ndarray and part.dtype == _FLOAT else _array(part)
    if not isinstance(part, _SEQUENCES):
        return _scalar(part)
    if depth > _DEEPEST:
        raise NotPlain(f"lists nested more than {_DEEPEST} deep")
    items = [_converted(item, room, depth + 1) for item in part]
    return tuple(items) if isinstance(part, tuple) else items


def _array(array: np.ndarray) -> np.ndarray:
    if isinstance(array, np.matrix):  # its * and its axes would break whatever builds on it
        raise NotPlain("an np.matrix in place of an ordinary array")
    if array.dtype.kind == "O":
        if not all(isinstance(item, Real) for item in array.flat):
            raise NotPlain("an array of objects that are not numbers")
        return np.asarray(array, dtype=np.float64)
    if array.dtype.kind not in _DTYPES:
        raise NotPlain(f"an array of type {array.dtype.name}")
    return np.asarray(array, dtype=_DTYPES[array.dtype.kind])


def _scalar(value: Any) -> Plain:
    if isinstance(value, float):
        return float(value)
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, np.bool_):
        return bool(value)
    if isinstance(value, str):
        return str(value)[:1000]
    if isinstance(value, (int, Integral)):
        if not -(2**63) <= int(value) < 2**63:
            raise NotPlain("an integer too large for 64 bits")
        return int(value)
    if isinstance(value, Real):
        return float(value)
    raise NotPlain(f"an object of type {type(value).__name__}")


def leaves(value: Plain) -> Iterator[Plain]:
    """Yield everything in `value` that is not a list or a tuple."""
    if isinstance(value, _SEQUENCES):
        for item in value:
            yield from leaves(item)
    else:
        yield value


def copy(value: Plain) -> Plain:
    if isinstance(value, np.ndarray):
        return value.copy()
    if isinstance(value, _SEQUENCES):
        return type(value)(map(copy, value))
    return value


def identical(one: Plain, other: Plain) -> bool:
    """Whether two values are the same to the last bit."""
    if one is other:
        return True
    if type(one) is not type(other):
        return False
    if isinstance(one, np.ndarray):
        return bool(one.shape == other.shape and one.tobytes() == other.tobytes())
    if isinstance(one, _SEQUENCES):
        return len(one) == len(other) and all(map(identical, one, other))
    return bool(one == other)


def dumps(value: Plain) -> bytes:
    """Write plain data, and dicts of it, as one line of JSON that loses no bit."""
    return line(_tagged(value))


def loads(text: bytes | str) -> Plain:
    return json.loads(text, object_hook=_untagged)


def line(value: Any) -> bytes:
    return json.dumps(value, separators=(",", ":"), check_circular=False).encode() + b"\n"


def _tagged(value: Plain) -> Any:
    if isinstance(value, np.ndarray):
        data = b2a_base64(value.tobytes(), newline=False).decode()
        return {"$array": [value.dtype.kind, value.shape, data]}
    if isinstance(value, list):
        return [_tagged(item) for item in value]
    if isinstance(value, tuple):
        return {"$tuple": [_tagged(item) for item in value]}
    if isinstance(value, dict):
        return {key: _tagged(item) for key, item in value.items()}
    return value


def _untagged(tagged: dict[str, Any]) -> Plain:
    if "$array" in tagged:
        kind, shape, data = tagged["$array"]
        return np.ndarray(shape, _DTYPES[kind], a2b_base64(data))
    if "$tuple" in tagged:
        return tuple(tagged["$tuple"])
    return tagged
