"""Explaining shapes in the exercise's own words: (batch, outputs) rather than (2, 3)."""

from nnkata.course.cases import Case
from nnkata.diagnose.values import Sample

Shape = tuple[int, ...]


def explain(subject: str, samples: list[Sample]) -> str:
    """Say what is wrong with the shape of a result, given all its samples whose shape is wrong."""
    cases = [sample.case for sample in samples]
    got = [sample.got.shape for sample in samples]
    expected = [sample.expected.shape for sample in samples]
    both = list(zip(got, expected, strict=True))
    has, needs = _in_words(got, cases), _in_words(expected, cases)
    if not (has and needs) or has == needs:
        has, needs = str(got[0]), str(expected[0])
    if all(own == _squeezed(right) for own, right in both) or all(
        _squeezed(own) == _squeezed(right) and len(own) < len(right) for own, right in both
    ):
        return (
            f"Your {subject} loses an axis when that axis has size 1, as after a squeeze. "
            "The shape must be exact, even for a batch of one."
        )
    if not expected[0]:
        return f"Your {subject} is an array of shape {has}, but it should be one single number."
    if not got[0]:
        return f"Your {subject} is one single number, but it should be an array of shape {needs}."
    sentence = f"Your {subject} has the shape {has}, but it needs the shape {needs}."
    if all(_squeezed(own) == _squeezed(right) and len(own) > len(right) for own, right in both):
        return f"{sentence} An axis of size 1 is left over."
    if all(own == right[::-1] for own, right in both):
        return f"{sentence} Its axes are in reverse order."
    return sentence


def _squeezed(shape: Shape) -> Shape:
    return tuple(size for size in shape if size != 1)


def _in_words(shapes: list[Shape], cases: list[Case]) -> str | None:
    """Name each axis after the one named axis that has its size in every case."""
    if len({len(shape) for shape in shapes}) > 1:
        return None
    words = []
    for sizes in zip(*shapes, strict=True):
        names = [
            axis
            for axis in cases[0].named_sizes
            if sizes == tuple(case.sizes.get(axis) for case in cases)
        ]
        if len(names) != 1 and set(sizes) != {1}:
            return None
        words.append(names[0] if len(names) == 1 else "1")
    return f"({', '.join(words)}{',' * (len(words) == 1)})"
