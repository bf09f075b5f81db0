"""Telling a right answer that loops over elements, by counting its lines against the solution's."""

import re
from functools import lru_cache

import numpy as np

from nnkata import plain
from nnkata.calls import Call
from nnkata.course.recording import Recording
from nnkata.judge.results import Results
from nnkata.judge.verdict import Slow
from nnkata.run.sources import Source

_TIMES_THE_SOLUTION = 4
_FEWEST_ELEMENTS = 24  # in the case: on fewer, any code has as many lines
_LOOP = re.compile(r"for [\w ,()*[\]]+ in\b|while\b.*:|vectorize|map\(|apply_along|frompyfunc")
_DOCSTRING = re.compile(r'(?ms)^ *""".*?"""')


def has_loop(code: list[Source]) -> bool:
    """It errs towards yes."""
    return any(_LOOP.search(_DOCSTRING.sub("", each.text)) for each in code)


@lru_cache(maxsize=256)
def largest_call(recording: Recording, function: str) -> tuple[Call, int]:
    """With the size of its largest array. Cases are in the order of size, the dull ones aside."""
    ends = [call for check in recording.checks for call in check.calls[-6:]]
    call = max((each for each in ends if each.function == function), key=_elements)
    return call, _elements(call)


def find(results: Results) -> tuple[Slow, ...]:
    """The answer must be loaded."""
    recording, found = results.recording, []
    for function, (steps, tool) in recording.about.pace.items():
        call, elements = largest_call(recording, function)
        enough = max(elements, _FEWEST_ELEMENTS, _TIMES_THE_SOLUTION * steps)
        if elements and results.runner.observe(call, enough).steps > enough:
            found.append(Slow(recording.uses(function)[0], tool))
    return tuple(dict.fromkeys(found))


def _elements(call: Call) -> int:
    leaves = plain.leaves(list(call.arguments.values()))
    return max((each.size for each in leaves if isinstance(each, np.ndarray)), default=0)
