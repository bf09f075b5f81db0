"""Patterns in where and which way a result is wrong: what can be said when no relation holds."""

from collections.abc import Callable, Iterator

import numpy as np

from nnkata.diagnose.values import Sample
from nnkata.judge.compare import close

_ENOUGH = 4  # wrong cases: among fewer, a pattern may hold by chance


def explain(subject: str, samples: list[Sample]) -> str | None:
    wrong = [sample for sample in samples if _misses(sample).any()]
    if len(wrong) < _ENOUGH or not all(np.isfinite(sample.got).all() for sample in wrong):
        return None
    for patterns in (_limits(samples, wrong), _places(wrong), _directions(wrong)):
        for text in patterns:
            return f"On these inputs, your {subject} {text}."
    return None


def _misses(sample: Sample) -> np.ndarray:
    return ~close(sample.got, sample.expected)


def _wrong_numbers(wrong: list[Sample]) -> tuple[np.ndarray, np.ndarray]:
    got = np.concatenate([sample.got[_misses(sample)] for sample in wrong])
    expected = np.concatenate([sample.expected[_misses(sample)] for sample in wrong])
    return got.astype(float), expected.astype(float)


def _limits(samples: list[Sample], wrong: list[Sample]) -> Iterator[str]:
    """What every right result obeys, and the learner's does not."""
    got, _ = _wrong_numbers(wrong)
    own = np.concatenate([sample.got.ravel() for sample in samples])
    right = np.concatenate([sample.expected.ravel() for sample in samples])
    if np.ptp(got) == 0:
        yield f"is {got[0] + 0:.4g} wherever it is wrong"
    if _rows_sum_to_one([s.expected for s in samples]) and not _rows_sum_to_one([wrong[0].got]):
        yield "has a row that does not sum to 1"
    if right.min() >= 0 > own.min():
        yield "can be negative, which the right one never is"
    if right.max() <= 1 < own.max() and right.min() >= 0 and right.max() > 0.9:
        yield "can be above 1, which the right one never is"


def _rows_sum_to_one(arrays: list[np.ndarray]) -> bool:
    return all(array.ndim and np.allclose(array.sum(axis=-1), 1) for array in arrays)


def _places(wrong: list[Sample]) -> Iterator[str]:
    """Parts of the result that hold all its errors."""
    for text, where in _regions(wrong[0]):
        masks = [where(sample) for sample in wrong]
        fits = all(
            m is not None and not (_misses(s) & ~m).any() for s, m in zip(wrong, masks, strict=True)
        )
        if fits and sum(int((~m).any()) for m in masks if m is not None) >= max(
            _ENOUGH, len(wrong) / 2
        ):
            yield f"is wrong only {text}"


Region = Callable[[Sample], np.ndarray | None]


def _regions(example: Sample) -> Iterator[tuple[str, Region]]:
    def by_argument(name: str, test: Callable[[np.ndarray], np.ndarray]) -> Region:
        def region(sample: Sample) -> np.ndarray | None:
            value = sample.case.call.arguments.get(name)
            alike = isinstance(value, np.ndarray) and value.shape == sample.got.shape
            return test(np.asarray(value)) if alike else None

        return region

    def by_position(axis: int, test: Callable[[np.ndarray], np.ndarray]) -> Region:
        return lambda s: (
            test(np.indices(s.got.shape)[axis]) if s.got.ndim == 2 and s.got.size else None
        )

    for name in example.case.call.arguments:
        yield f"where {name} is 0", by_argument(name, lambda value: value == 0)
        yield f"where {name} is negative", by_argument(name, lambda value: value < 0)
        yield f"where {name} is positive", by_argument(name, lambda value: value > 0)
    for axis, line in enumerate(["row", "column"]):
        yield f"in its first {line}", by_position(axis, lambda index: index == 0)
        yield f"in its last {line}", by_position(axis, lambda index: index == index.max())
        yield f"after its first {line}", by_position(axis, lambda index: index > 0)
        yield f"before its last {line}", by_position(axis, lambda index: index < index.max())


def _directions(wrong: list[Sample]) -> Iterator[str]:
    got, expected = _wrong_numbers(wrong)
    is_close = (np.abs(got - expected) < 0.05 * np.maximum(np.abs(expected), 1e-3)).all()
    if np.ptp(got - expected) < 1e-9 and not is_close:
        gap = got[0] - expected[0]
        yield f"is {abs(gap):.4g} too {'high' if gap > 0 else 'low'} wherever it is wrong"
    for holds, how in [
        (got > expected, "too high"),
        (got < expected, "too low"),
        (np.abs(got) > np.abs(expected), "too far from 0"),
        (np.abs(got) < np.abs(expected), "too near to 0"),
    ]:
        if holds.all() and len(got) >= 2 * _ENOUGH:
            yield f"is {'slightly ' * bool(is_close)}{how} wherever it is wrong"
    if is_close:
        yield "is close, but not within the tolerance"
