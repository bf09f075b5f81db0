"""The two steps of a verdict: the replay, and then the search."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from nnkata.course import cases
from nnkata.course.recording import Recordings
from nnkata.judge import verdict
from nnkata.judge.trial import Trial
from nnkata.judge.verdict import Verdict

if TYPE_CHECKING:
    from nnkata.judge.search import Fresh


def replay(trial: Trial, recordings: Recordings, counterexamples: Iterable[bytes] = ()) -> Verdict:
    """Judge by the recorded cases, and by those that earlier searches kept."""
    if trial.face(trial.recording.checks).passed:
        trial.survives(check for line in counterexamples for check in cases.decode(line))
    return _verdict(trial, recordings, "recorded checks pass")


def confirm(
    trial: Trial, recordings: Recordings, keep: Callable[[bytes], None], fresh: Fresh | None = None
) -> Verdict:
    """Judge by fresh cases too, handing a counterexample to `keep`."""
    from nnkata.judge import search

    if trial.face(trial.recording.checks).passed:  # this also settles which form it keeps to
        found = search.search(trial, fresh or search.prepare(trial.recording.exercise))
        if found:
            keep(cases.encode([found]))
    return _verdict(trial, recordings, "checks pass, on fresh inputs too")


def _verdict(trial: Trial, recordings: Recordings, success: str) -> Verdict:
    if trial.passed:
        name, count = trial.recording.exercise.name, len(trial.recording.checks)
        return verdict.passed(name, f"all {count} {success}")
    from nnkata.judge.ruling import rule

    return rule(trial, recordings)
