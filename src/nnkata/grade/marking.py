"""Marking one submission: the public replay, which gives the diagnosis, then the hidden cases."""

import gc
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from nnkata.answers.remote import RemoteAnswers
from nnkata.answers.sources import Sources
from nnkata.course.cases import RecordedCheck
from nnkata.course.manifest import Course
from nnkata.course.recording import Recordings
from nnkata.errors import KataError
from nnkata.grade import hidden, submission
from nnkata.grade.sandbox import Policy, Sandbox
from nnkata.grade.submission import Submission
from nnkata.judge import verdict
from nnkata.judge.ruling import rule
from nnkata.judge.trial import Attempt, Trial
from nnkata.judge.verdict import Verdict


@dataclass(frozen=True)
class Assignment:
    course: Course
    names: list[str]
    hidden_folder: Path
    policy: Policy
    staging: Path

    @property
    def max_score(self) -> float:
        return round(sum(self.course.exercises[name].points for name in self.names), 4)

    def score(self, result: Verdict) -> float:
        points = self.course.exercises[result.exercise].points
        earned = round(points * (result.share if self.course.partial_credit else result.passed), 4)
        return int(earned) if earned == int(earned) else earned

    def total(self, results: list[Verdict]) -> float:
        return round(sum(map(self.score, results)), 4)


@dataclass(frozen=True)
class Marks:
    verdicts: list[Verdict]
    notices: list[str]


class Marker:
    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        self._recordings = Recordings(assignment.course.exercises)
        self._hidden: dict[str, list[RecordedCheck]] = {}
        self._answers = RemoteAnswers(Sandbox(assignment.policy, assignment.staging).launch)

    def mark(self, handed_in: Submission) -> Marks:
        sources, notices = self.read(handed_in)
        return Marks(list(self.verdicts(sources)), notices)

    def read(self, handed_in: Submission) -> tuple[Sources, list[str]]:
        with tempfile.TemporaryDirectory(dir=self.assignment.staging) as unpacked:
            return submission.read(handed_in, self._recordings, Path(unpacked))

    def verdicts(self, sources: Sources) -> Iterator[Verdict]:
        self._answers.use(sources)
        try:
            for name in self.assignment.names:
                try:
                    yield self._verdict(name, sources)
                except KataError:
                    raise
                except Exception as error:  # one fault of ours must not cost a class its grades
                    self._answers.stop()
                    advice = f"The grader failed with {type(error).__name__}. Tell your instructor."
                    yield Verdict(name, "error", "could not be graded", advice=advice)
        finally:
            self._answers.stop()

    def _verdict(self, name: str, sources: Sources) -> Verdict:
        recording = self._recordings[name]
        if name not in sources:
            return Verdict(name, "todo", "to do", advice=f"No {name}.py was handed in.")
        if recording.is_stub(sources[name].data):
            return verdict.untouched(name, sources[name].path, recording.about.summary)
        # One worker serves a learner for as long as it passes. A failure counts only in a new one,
        # where no other file can have spoilt anything, or have kept hidden inputs to print.
        count, checks = len(recording.checks), recording.checks + self._hidden_checks(name)
        success = verdict.passed(name, f"all {count} checks pass, on hidden inputs too")
        if not self._answers.is_fresh:
            if Trial(recording, self._answers).survives(checks):
                return success
            self._answers.stop()
        trial = Trial(recording, self._answers).face(checks[:count])
        if trial.passed or self.assignment.course.partial_credit:
            trial.face(checks[count:])
        if trial.passed:
            return success
        trial.attempts, unseen = trial.attempts[:count], trial.attempts[count:]
        passes = {each.check.name for each in trial.attempts if not each.wrong}
        passes &= {each.check.name for each in unseen if not each.wrong}
        if trial.passed:
            result = _hidden_failure(name, sources[name].path, unseen)
        else:
            result = rule(trial, self._recordings)
        return replace(result, share=len(passes) / count)

    def _hidden_checks(self, name: str) -> list[RecordedCheck]:
        if name not in self._hidden:
            self._hidden[name] = hidden.load(self.assignment.hidden_folder, self._recordings[name])
            gc.freeze()  # the cases last as long as this process: no collection need visit them
        return self._hidden[name]


def _hidden_failure(name: str, path: str, unseen: list[Attempt]) -> Verdict:
    """Nothing that the answer sent is shown: it could spell out the inputs."""
    attempt = next(each for each in unseen if each.wrong)
    if attempt.ran_away:
        how = "has to be stopped on"
    else:
        how = "fails on" if attempt.outcome.fault else "is wrong on"
    return Verdict(
        name,
        "failed",
        f'"{attempt.check.name}" fails on hidden inputs',
        advice=f"Your answer passes the public cases, but {how} others of the same kind. "
        "With TensorFlow installed, `kata` searches fresh inputs for a case to show you.",
        path=path,
    )
