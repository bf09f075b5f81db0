"""Drawing the arguments of cases in a helper, while TensorFlow loads here and answers them."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from nnkata.course import check_file, tensorflow
from nnkata.course.cases import RecordedCheck
from nnkata.process import pool


def answered(
    paths: list[Path], seed: int | str, count: int, hidden: bool = True
) -> Iterator[list[RecordedCheck]]:
    """What `drawing.draw` gives for each check file."""
    task = partial(_draw, seed, count, hidden)
    with pool.pool(1) as helper:
        drawn = helper.map(task, paths, lost=task)
        from nnkata.course import drawing

        tensorflow.load()
        for path, arguments in zip(paths, drawn, strict=True):
            yield drawing.answered(check_file.read(path), arguments)


def _draw(seed: int | str, count: int, hidden: bool, path: Path) -> Any:
    from nnkata.course import drawing

    return drawing.arguments_of(check_file.read(path), seed, count, hidden)
