"""Marking one submission: the judge's verdicts, from confined workers, and their points."""

import gc
import traceback
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from nnkata.course.cases import RecordedCheck
from nnkata.course.manifest import Course
from nnkata.course.recording import Recordings
from nnkata.errors import KataError
from nnkata.grade import hidden, notices
from nnkata.grade.intake.submission import HandIn
from nnkata.judge.judge import Judge
from nnkata.judge.verdict import Verdict, troubled
from nnkata.process.remote import RemoteRunner, WorkerLost
from nnkata.process.sandbox.sandbox import Policy, Sandbox
from nnkata.run.collect import collect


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


@dataclass
class Marks:
    verdicts: list[Verdict] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    tracebacks: list[str] = field(default_factory=list)  # of the grader's own faults

    def add(self, verdict: Verdict) -> None:
        self.verdicts.append(verdict)
        self.notices += notices.of_verdict(verdict)


class Marker:
    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        self.sandbox = Sandbox(assignment.policy, assignment.staging)
        self._recordings = Recordings(assignment.course.exercises)
        self._hidden: dict[str, list[RecordedCheck]] = {}
        self._runner = RemoteRunner(self.sandbox.launch)

    def mark(self, hand_in: HandIn) -> Marks:
        *_, marks = self.marking(hand_in)
        return marks

    def marking(self, hand_in: HandIn) -> Iterator[Marks]:
        """The marks so far, after each exercise."""
        names, marks = self.assignment.names, Marks()
        judge = None
        try:
            for name in names:
                try:
                    judge = judge or self._judge(hand_in, marks)
                    verdict = self._verdict(judge, name)
                    is_unread = hand_in.trouble and not verdict.passed
                    marks.add(troubled(name, hand_in.trouble) if is_unread else verdict)
                except Exception as error:  # one fault of ours must not cost a class its grades
                    self._runner.stop()
                    marks.tracebacks.append(traceback.format_exc())
                    is_told = isinstance(error, (KataError, OSError))
                    cause = str(error) if is_told else f"It met a {type(error).__name__}."
                    marks.add(troubled(name, f"The grader failed. {cause}"))
                yield marks
        finally:
            self._runner.stop()

    def _judge(self, hand_in: HandIn, marks: Marks) -> Judge:
        names, work = self.assignment.names, collect(hand_in.sources, self._recordings.readable)
        marks.notices += notices.of_work(hand_in, work, names, self._recordings)
        return Judge(self._recordings, work, names, self._runner)

    def _verdict(self, judge: Judge, name: str) -> Verdict:
        """One worker serves a learner for as long as it passes. A failure counts only in a new one,
        where no other file can have spoilt anything, or have kept hidden inputs to print.
        """
        if not judge.work.has_begun(name):
            return judge.verdict(name)
        unseen = self._hidden_checks(name)
        try:
            if not self._runner.is_fresh and (verdict := judge.quick_pass(name, unseen)):
                return verdict
            self._runner.stop()
            verdict = judge.verdict(
                name, hidden=unseen, for_share=self.assignment.course.partial_credit
            )
        except WorkerLost:
            self._runner.stop()
            verdict = judge.verdict(
                name, hidden=unseen, for_share=self.assignment.course.partial_credit
            )
        fault = verdict.failure and verdict.failure.outcome.fault
        if fault and fault.error == "OSError" and self.sandbox.is_full():
            raise KataError("The disk that holds temporary files is full.")
        return verdict

    def _hidden_checks(self, name: str) -> list[RecordedCheck]:
        if name not in self._hidden:
            self._hidden[name] = hidden.load(self.assignment.hidden_folder, self._recordings[name])
            gc.freeze()  # the cases last as long as this process: no collection need visit them
        return self._hidden[name]
