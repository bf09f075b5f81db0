"""Telling a right answer that loops over elements, by counting its lines against the solution's."""

import re
from functools import lru_cache

import numpy as np

from nnkata import plain
from nnkata.course.cases import Case
from nnkata.course.recording import Recording
from nnkata.judge.results import Results
from nnkata.judge.verdict import Slow
from nnkata.run.sources import Source

_TIMES_THE_SOLUTION = 4
_FEWEST_ELEMENTS = 24  # in the case: on fewer, any code has as many lines
_LOOP = re.compile(r"for [\w ,()*[\]]+ in\b|while\b.*:|vectorize|map\(|apply_along|frompyfunc")


def has_loop(code: list[Source]) -> bool:
    """It errs towards yes."""
    return any(_LOOP.search(each.text) for each in code)


@lru_cache(maxsize=256)
def largest_case(recording: Recording, function: str) -> Case:
    """Each check's cases are in the order of their sizes, the dull ones aside."""
    ends = [case for check in recording.checks for case in check.cases[-6:]]
    return max((case for case in ends if case.call.function == function), key=_elements)


def find(results: Results) -> tuple[Slow, ...]:
    """The answer must be loaded."""
    recording, found = results.recording, []
    for function, (steps, tool) in recording.about.pace.items():
        case = largest_case(recording, function)
        enough = max(_elements(case), _FEWEST_ELEMENTS, _TIMES_THE_SOLUTION * steps)
        if _elements(case) and results.runner.observe(case.call, enough).steps > enough:
            found.append(Slow(recording.uses(function)[0], tool))
    return tuple(dict.fromkeys(found))


def _elements(case: Case) -> int:
    leaves = plain.leaves(list(case.call.arguments.values()))
    return max((each.size for each in leaves if isinstance(each, np.ndarray)), default=0)
