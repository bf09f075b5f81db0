"""The worker: a process that is sent sources and calls, and sends back outcomes, as lines of JSON.

It never sees an expected value, and judges nothing.
"""

import os
import sys
from bdb import BdbQuit

from nnkata import plain
from nnkata.answers import replies
from nnkata.answers.loader import SourceLoader
from nnkata.answers.local import LocalAnswers
from nnkata.answers.outcome import RUNAWAY, Fault, Outcome
from nnkata.answers.sources import Source
from nnkata.calls import Call, Calls, Signature

_NO_TERMINAL = "Your code starts a debugger or raises KeyboardInterrupt. Remove that line."


def main() -> None:
    serve(os.dup(0), os.dup(1))


def serve(requests_descriptor: int, replies_descriptor: int) -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1, 2):  # so that nothing an answer writes is taken for a reply
        os.dup2(nowhere, standard)
    sys.breakpointhook = lambda *arguments, **options: None  # there is no terminal to stop in
    with open(requests_descriptor, "rb") as requests, open(replies_descriptor, "wb") as output:
        answers = LocalAnswers(SourceLoader({}))
        for line in requests:
            request = plain.loads(line)
            if request[0] == "sources":
                sources = {n: Source(path, text.encode("latin-1")) for n, path, text in request[1]}
                answers = LocalAnswers(SourceLoader(sources))
                continue
            try:
                outcomes = _answered(request, answers)
            except (KeyboardInterrupt, BdbQuit):  # which elsewhere mean that the user wants to stop
                outcomes = [Outcome(fault=Fault(RUNAWAY, _NO_TERMINAL))]
            output.write(replies.encode(outcomes))
            output.flush()


def _answered(request: plain.Plain, answers: LocalAnswers) -> list[Outcome]:
    match request:
        case ["load", exercise, signatures]:
            return [answers.load(exercise, {name: Signature(*each) for name, each in signatures})]
        case ["observe", function, arguments]:
            return [answers.observe(Call(function, arguments))]
    return answers.run(Calls([Call(*call) for call in request]))
