"""Saying where a result is wrong: in which part of a list, and in which rows, columns or border."""

from collections.abc import Callable, Iterator

import numpy as np

from nnkata.diagnose.failing import Failing
from nnkata.diagnose.values import Sample
from nnkata.judge import compare
from nnkata.prose import listed

_ENOUGH = 4  # wrong cases: among fewer, a pattern may hold by chance
_ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth"]

Region = Callable[[Sample], np.ndarray | None]


def in_a_list(failing: Failing) -> str | None:
    """Each item is called after an argument of the same length, as a layer is after `layers`."""
    got, expected = failing.parts[failing.index]
    if not isinstance(expected, list) or len(expected) < 2 or len(expected) > len(_ORDINALS):
        return None
    wrong = [not compare.same(*both) for both in zip(got, expected, strict=True)]
    arguments = failing.result.case.call.arguments.items()
    alike = [
        n for n, v in arguments if isinstance(v, list) and len(v) == len(wrong) and n[-1] == "s"
    ]
    item = (
        alike[0][:-1]
        if len(alike) == 1 and failing.names[failing.index : failing.index + 1] != ["losses"]
        else "item"
    )
    if all(wrong):
        return None

    def ordinal(index: int) -> str:
        return "last" if index == len(wrong) - 1 else _ORDINALS[index]

    right = len(wrong) - 1 if not wrong[-1] else wrong.index(False)
    first = max(n for n in range(right) if wrong[n]) if not wrong[-1] else wrong.index(True)
    seen = f"the {ordinal(right)} {item} is right, and the {ordinal(first)} is not"
    return f"In your {failing.subject} here, {seen}."


def in_every_case(subject: str, samples: list[Sample]) -> str | None:
    """A region that holds all the errors, and leaves out enough to mean something."""
    wrong = [sample for sample in samples if _misses(sample).any()]
    for text, region in _regions(wrong[0]) if len(wrong) >= _ENOUGH else ():
        masks = [region(sample) for sample in wrong]
        found = [(s, mask) for s, mask in zip(wrong, masks, strict=True) if mask is not None]
        holds = len(found) == len(wrong) and not any((_misses(s) & ~m).any() for s, m in found)
        if holds and sum(int((~mask).any()) for _, mask in found) >= max(_ENOUGH, len(wrong) / 2):
            return f"On these inputs, your {subject} is wrong only {text}."
    return None


def in_this_case(failing: Failing) -> str | None:
    sample = Sample(*failing.pair, failing.result.case)
    misses = _misses(sample)
    for axis, noun in _lines(misses.ndim):
        hit = np.flatnonzero(misses.any(axis=tuple(n for n in range(misses.ndim) if n != axis)))
        if len(hit) < misses.shape[axis] and len(hit) <= 4:
            numbers = listed(hit)
            which = f"{noun}{'s' * (len(hit) > 1)} {numbers}"
            return f"Here your {failing.subject} is wrong only in {which}, counting from 0."
    return None


def among_results(failing: Failing) -> str | None:
    right = [
        n
        for i, n in enumerate(failing.names)
        if all(compare.same(*p[i]) for _, p in failing.by_case)
    ]
    if not failing.names or len(failing.names) < 2:
        return None
    first = f"The first wrong result is {failing.names[failing.index]}."
    return (
        f"{first} On these inputs, nothing is wrong with {' or '.join(right)}." if right else first
    )


def _misses(sample: Sample) -> np.ndarray:
    return ~compare.close(sample.got, sample.expected)


def _lines(rank: int) -> list[tuple[int, str]]:
    """The axes that have an everyday name. Those of a batch of images lie in its middle."""
    return {
        1: [(0, "element")],
        2: [(0, "row"), (1, "column")],
        4: [(1, "row"), (2, "column")],
    }.get(rank, [])


def _regions(example: Sample) -> Iterator[tuple[str, Region]]:
    def by_argument(name: str, test: Callable[[np.ndarray], np.ndarray]) -> Region:
        def region(sample: Sample) -> np.ndarray | None:
            value = sample.case.call.arguments.get(name)
            alike = isinstance(value, np.ndarray) and value.shape == sample.got.shape
            return test(np.asarray(value)) if alike else None

        return region

    def by_position(axes: list[int], test: Callable[[np.ndarray], np.ndarray]) -> Region:
        def region(sample: Sample) -> np.ndarray | None:
            if sample.got.ndim != example.got.ndim or not sample.got.size:
                return None
            return np.asarray(np.any([test(np.indices(sample.got.shape)[n]) for n in axes], axis=0))

        return region

    for name in example.case.call.arguments:
        yield f"where {name} is 0", by_argument(name, lambda value: value == 0)
        yield f"where {name} is negative", by_argument(name, lambda value: value < 0)
        yield f"where {name} is positive", by_argument(name, lambda value: value > 0)
    lines = _lines(example.got.ndim)
    for axis, line in lines:
        yield f"in its first {line}", by_position([axis], lambda index: index == 0)
        yield f"in its last {line}", by_position([axis], lambda index: index == index.max())
    if len(lines) == 2:
        border = by_position([axis for axis, _ in lines], lambda n: (n == 0) | (n == n.max()))
        yield "on its border", border
    for axis, line in lines:
        yield f"after its first {line}", by_position([axis], lambda index: index > 0)
        yield f"before its last {line}", by_position([axis], lambda index: index < index.max())
