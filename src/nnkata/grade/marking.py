"""Marking one learner: the judge's verdicts, from confined workers."""

import gc
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from nnkata.course.recording import Recordings
from nnkata.errors import KataError
from nnkata.grade import hidden, judged_code, notices
from nnkata.grade.assignment import Assignment
from nnkata.grade.marks import Mark, Record
from nnkata.judge.judge import Judge
from nnkata.judge.screen import Screen
from nnkata.judge.verdict import Verdict, troubled
from nnkata.process.remote import RemoteRunner, WorkerLost
from nnkata.process.sandbox.sandbox import Sandbox
from nnkata.run.collect import Work, collect

BasisOf = Callable[[Work, str], str]


class Marker:
    """One worker screens a learner's answers for as long as they pass.

    A failure counts only in a new one, where no other file can have spoilt anything. That comes
    from another sandbox, which holds no hidden inputs for it to print.
    """

    def __init__(self, assignment: Assignment, hidden_folder: Path, sandbox: Sandbox) -> None:
        self.sandbox = sandbox
        self.assignment, self._hidden_folder = assignment, hidden_folder
        self._recordings = Recordings(assignment.course.exercises)
        self._screens: dict[str, Screen] = {}
        self._screener = RemoteRunner(sandbox.launch)
        self._runner = RemoteRunner(sandbox.another().launch)

    def marking(self, old: Record, basis_of: BasisOf = lambda work, name: "") -> Iterator[Record]:
        """The record so far, after each exercise. A mark whose basis is unchanged is kept."""
        assert old.hand_in
        record, work = replace(old, marks={}, judged_now=0), None
        try:
            for name in self.assignment.names:
                try:
                    work = work or self._work(record)
                    basis, mark = basis_of(work, name), old.marks.get(name)
                    if not (basis and mark and mark.basis == basis and not old.hand_in.trouble):
                        record.judged_now += 1
                        verdict = self._verdict(work, name)
                        is_unread = old.hand_in.trouble and not verdict.passed
                        mark = Mark.of(
                            troubled(name, old.hand_in.trouble) if is_unread else verdict,
                            work,
                            basis,
                        )
                except Exception as error:  # one fault of ours must not cost a class its grades
                    self._screener.stop()
                    is_told = isinstance(error, (KataError, OSError))
                    if not is_told:
                        traceback.print_exc(file=sys.stderr)
                    cause = str(error) if is_told else f"It met a {type(error).__name__}."
                    mark = Mark.of(troubled(name, f"The grader failed. {cause}"))
                record.marks[name] = mark
                yield record
        finally:
            self._screener.stop()

    def _work(self, record: Record) -> Work:
        assert record.hand_in
        names = self.assignment.names
        work = collect(record.hand_in.sources, self._recordings.readable)
        record.notices = list(notices.of_work(record.hand_in, work, names, self._recordings))
        record.judged_code = judged_code.of(work, names)
        return work

    def _verdict(self, work: Work, name: str) -> Verdict:
        judge = partial(Judge, self._recordings, work, self.assignment.names)
        if not work.has_begun(name):
            return judge().verdict(name)
        with suppress(WorkerLost):
            if verdict := judge(self._screener).screened(name, self._screen(name)):
                return verdict
        self._screener.stop()
        try:
            verdict = self._in_full(judge(self._runner), name)
        except WorkerLost:
            verdict = self._in_full(judge(self._runner), name)
        fault = verdict.failure and verdict.failure.outcome.fault
        if fault and fault.error == "OSError" and self.sandbox.is_full():
            raise KataError("The disk that holds temporary files is full.")
        return verdict

    def _in_full(self, judge: Judge, name: str) -> Verdict:
        unseen, for_share = self._screen(name).hidden, self.assignment.course.partial_credit
        try:
            return judge.located(judge.verdict(name, hidden=unseen, for_share=for_share))
        finally:
            self._runner.stop()

    def _screen(self, name: str) -> Screen:
        if name not in self._screens:
            recording = self._recordings[name]
            self._screens[name] = Screen(recording, hidden.load(self._hidden_folder, recording))
            self.sandbox.batches[name] = self._screens[name].batch
            gc.freeze()  # the cases last as long as this process: no collection need visit them
        return self._screens[name]
