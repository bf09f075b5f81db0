"""Finding out whether a failure is an answer's own, or that of an exercise that it uses."""

from collections.abc import Iterable

from nnkata.course.recording import Recordings
from nnkata.judge.results import Results


def culprit(
    results: Results, used: Iterable[tuple[str, str]], recordings: Recordings
) -> str | None:
    """The earliest other exercise that fails its own checks of the functions that were used."""
    own, lent = results.task.exercise, results.task.lent
    functions: dict[str, set[str]] = {}
    for exercise, function in used:
        functions.setdefault(exercise, set()).add(function)
    order = list(recordings.readable)
    for name, recording in recordings.readable.items():
        if name not in functions or name in lent:
            continue
        # What has no checks of its own is a helper, and may serve any function that does.
        checked = [
            each for each in recording.signatures if functions[name] & {*recording.uses(each)}
        ]
        other = Results(recording, results.runner, lent, checked or None)
        if order.index(name) > order.index(own) and own in dict(other.loading.used):
            continue  # of two that use each other, only the later waits
        relevant = [each for each in recording.checks if {*each.functions} <= {*other.signatures}]
        if not other.survives(relevant):
            return name
    return None
