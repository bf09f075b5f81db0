"""Drawing the arguments of cases in a helper, while TensorFlow loads here and answers them."""

import os
import pickle
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from nnkata.course import check_file, tensorflow
from nnkata.course.cases import RecordedCheck
from nnkata.process import children


def answered(
    paths: list[Path], seed: int | str, count: int, hidden: bool = True
) -> Iterator[list[RecordedCheck]]:
    """What `drawing.draw` gives for each check file."""
    with children.start(__name__) as helper:
        assert helper.stdin and helper.stdout
        try:
            with suppress(OSError), helper.stdin:
                pickle.dump((paths, seed, count, hidden), helper.stdin)
            tensorflow.load()
            from nnkata.course import drawing

            for file in map(check_file.read, paths):
                try:
                    arguments = pickle.load(helper.stdout)
                except (EOFError, pickle.UnpicklingError):  # killed; or a fault, to be named here
                    arguments = drawing.arguments_of(file, seed, count, hidden)
                yield drawing.answered(file, arguments)
        finally:
            children.kill_tree(helper.pid)


def main() -> None:
    from nnkata.course import drawing

    children.collect_garbage_seldom()
    theirs, ours = children.private_pipes()
    with os.fdopen(theirs, "rb") as request, os.fdopen(ours, "wb") as replies:
        paths, *how = pickle.load(request)

        def send(arguments: object) -> None:
            try:
                pickle.dump(arguments, replies)
                replies.flush()
            except OSError:  # the command has gone
                os._exit(1)

        with ThreadPoolExecutor(1) as sender:  # so that a full pipe holds up no drawing
            for path in paths:
                sender.submit(send, drawing.arguments_of(check_file.read(path), *how))
