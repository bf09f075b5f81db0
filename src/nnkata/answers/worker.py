"""The worker: a process that is sent sources and calls, and sends back outcomes, as lines of JSON.

It never sees an expected value, and judges nothing.
"""

import os
from typing import IO

from nnkata import plain
from nnkata.answers.loader import SourceLoader
from nnkata.answers.local import LocalAnswers
from nnkata.answers.outcome import Outcome
from nnkata.answers.sources import Source
from nnkata.calls import Call, Calls, Signature


def main() -> None:
    serve(os.dup(0), os.dup(1))


def serve(requests_descriptor: int, replies_descriptor: int) -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1, 2):  # so that nothing an answer writes is taken for a reply
        os.dup2(nowhere, standard)
    with open(requests_descriptor, "rb") as requests, open(replies_descriptor, "wb") as replies:
        answers = LocalAnswers(SourceLoader({}))
        for line in requests:
            match plain.loads(line):
                case ["sources", files]:
                    sources = {n: Source(path, text.encode("latin-1")) for n, path, text in files}
                    answers = LocalAnswers(SourceLoader(sources))
                case ["load", exercise, signatures]:
                    wanted = {name: Signature(*fields) for name, fields in signatures}
                    _reply(replies, [answers.load(exercise, wanted)])
                case ["observe", function, arguments]:
                    _reply(replies, [answers.observe(Call(function, arguments))])
                case calls:
                    _reply(replies, answers.run(Calls([Call(*call) for call in calls])))


def _reply(replies: IO[bytes], outcomes: list[Outcome]) -> None:
    """Most outcomes are only a value, and are sent as only that."""
    replies.write(plain.dumps([list(each if any(each[1:]) else each[:1]) for each in outcomes]))
    replies.flush()
