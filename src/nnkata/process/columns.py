"""Many results as their floats, and their layout: a line of JSON with all the rest.

Values of one kind are taken together, so that no Python runs for each.
"""

from collections.abc import Sequence
from itertools import chain, compress, islice, repeat
from operator import attrgetter, eq
from typing import Any

import numpy as np

from nnkata import plain

_FLOAT = np.dtype("<f8")
_SEQUENCES = {"list": list, "tuple": tuple}
_AS_IN_JSON = (int, bool, str, type(None))


def split(values: Sequence[Any]) -> tuple[bytes, bytes]:
    """This or `join` raises NotPlain, unless `plain.of` would take each value."""
    floats: list[bytes] = []
    return plain.line(_layout(values, floats)), b"".join(floats)


def _layout(values: Sequence[Any], floats: list[bytes], is_plain: bool = False) -> Any:
    kinds: list[Any] = list(map(type, values))
    if are_arrays := set(kinds) == {np.ndarray}:
        kinds = list(map(attrgetter("dtype"), values))
    match list(dict.fromkeys(kinds)):
        case [_, _, *_] as distinct:
            groups = [list(compress(values, map(eq, kinds, repeat(kind)))) for kind in distinct]
            order = list(map(distinct.index, kinds))
            return ["mixed", order, [_layout(each, floats, is_plain) for each in groups]]
        case [kind] if are_arrays and kind == _FLOAT:
            floats.extend(map(np.ndarray.tobytes, values))
            shapes = list(map(attrgetter("shape"), values))
            spelt = {shape: "x".join(map(str, shape)) for shape in set(shapes)}
            return ["arrays", ",".join(map(spelt.__getitem__, shapes))]
        case [kind] if not are_arrays and kind in _AS_IN_JSON:
            return ["others", plain.line(values).decode()]
        case [kind] if kind is float or kind is np.float64:
            floats.append(np.array(values).tobytes())
            return ["floats", len(values)]
        case [kind] if kind is list or kind is tuple:
            return [kind.__name__, list(map(len, values)), _layout([*chain(*values)], floats)]
    if is_plain:
        return ["others", plain.dumps(values).decode()]
    return _layout([plain.of(each) for each in values], floats, is_plain=True)


def join(layout: bytes, floats: np.ndarray) -> list[plain.Plain]:
    """May raise anything, since an answer could have written the layout."""
    taken = 0

    def take(shape: Sequence[int]) -> np.ndarray:
        nonlocal taken
        array = np.ndarray(shape, _FLOAT, floats, taken * _FLOAT.itemsize)
        taken += array.size
        return array

    def values(part: Any) -> list[plain.Plain]:
        match part:
            case ["mixed", order, groups]:
                each = [iter(values(group)) for group in groups]
                return [next(each[number]) for number in order]
            case ["arrays", shapes]:
                return [take([*map(int, filter(None, s.split("x")))]) for s in shapes.split(",")]
            case ["floats", count]:
                return list(take([count]).tolist())
            case ["others", text]:
                return [plain.of(each) for each in plain.loads(text)]
        kind, lengths, inner = part
        items = iter(values(inner))
        return [_SEQUENCES[kind](islice(items, length)) for length in lengths]

    return values(plain.loads(layout))
