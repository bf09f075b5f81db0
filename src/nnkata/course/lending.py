"""The one rule for prerequisites: which solutions may stand in for a learner's own answers."""

from collections.abc import Collection

from nnkata.course.published import is_published
from nnkata.course.recording import Recordings


def lendable(name: str, selection: Collection[str], recordings: Recordings) -> list[str]:
    """The earlier exercises that are not themselves being judged.

    An instructor's own solution is lent only where the exercise's solution imports it.
    """
    order = list(recordings.exercises)
    prerequisites = recordings[name].about.prerequisites
    return [
        each
        for each in order[: order.index(name)]
        if each not in selection
        and recordings.exercises[each].solution_file.is_file()
        and (each in prerequisites or is_published(recordings.exercises[each]))
    ]
