"""Fitting what is handed in now to the learners that a results folder already has."""

from collections.abc import Iterator
from dataclasses import replace

from nnkata.errors import KataError
from nnkata.grade import adjustments, records
from nnkata.grade.intake import submission
from nnkata.grade.intake.platforms import Address
from nnkata.grade.intake.roster import Roster
from nnkata.grade.intake.submission import Submission
from nnkata.grade.marks import Record
from nnkata.grade.records import Learner, Records

_KEPT_NEWER = "Their newer hand-in is kept, and not the earlier one that is in this class."


class Enrolment:
    def __init__(self, store: Records, roster: Roster, removed: list[str]) -> None:
        self.notices: list[str] = []
        self._store, self._learners = store, store.index.learners
        self._incoming: dict[str, Submission] = {}
        self._incoming = self._matched(roster.submissions)
        self.arrived = list(self._incoming)
        for name, handed_in in list(self._incoming.items()):
            if roster.is_class and name in self._learners and self._is_earlier(name, handed_in):
                del self._incoming[name]
                self.notices += [f"{name}: {_KEPT_NEWER}"] * bool(self._learners[name].record)
        for word in removed:
            self._remove(word)

    @property
    def names(self) -> list[str]:
        present = {name for name, learner in self._learners.items() if learner.record}
        return sorted(present.union(self._incoming))

    def to_mark(self, basis: str) -> Iterator[Record]:
        """The records of those whose hand-in is new, or whose marks may be out of date."""
        for name in self.names:
            learner, handed_in = (
                self._learners.setdefault(name, Learner()),
                self._incoming.get(name),
            )
            hand_in = submission.read(handed_in) if handed_in else None
            is_new = hand_in and (records.digest(hand_in) != learner.hand_in or not learner.record)
            if not is_new and learner.basis == basis:
                continue
            record = self._store.load(learner) if learner.record else Record(name, None)
            if handed_in and hand_in and is_new:
                earlier = {*learner.replaced, learner.hand_in} - {"", records.digest(hand_in)}
                learner.replaced, learner.hand_in = sorted(earlier), records.digest(hand_in)
                address = handed_in.address if any(handed_in.address) else record.address
                record, learner.id = replace(record, hand_in=hand_in, address=address), address.id
            yield record

    def _remove(self, word: str) -> None:
        try:
            name = adjustments.learner_named(word, self.names)
        except KataError as error:
            raise KataError(f"--remove: {error}") from None
        learner, handed_in = (
            self._learners.setdefault(name, Learner()),
            self._incoming.pop(name, None),
        )
        learner.replaced += [records.digest(submission.read(handed_in))] if handed_in else []
        learner.replaced, learner.record = [*learner.replaced, learner.hand_in], ""

    def _matched(self, submissions: list[Submission]) -> dict[str, Submission]:
        """A learner keeps their row when a platform spells their name anew, or in another case."""
        by_id = {learner.id: name for name, learner in self._learners.items() if learner.id}
        by_case = {name.casefold(): name for name in self._learners}
        taken, matched = {each.name for each in submissions}, {}
        for each in submissions:
            known = by_id.get(each.address.id) or by_case.get(each.name.casefold())
            name = (
                known
                if known and known not in taken and each.name not in self._learners
                else each.name
            )
            taken.add(name)
            is_new = name not in self._learners and not any(each.address)
            matched[name] = self._addressed(each, len(submissions) == 1) if is_new else each
        return matched

    def _addressed(self, handed_in: Submission, is_alone: bool) -> Submission:
        """One who missed a platform's deadline is named as it would, with their id there."""
        on_a_platform = [name for name, each in self._learners.items() if each.id and each.record]
        number = handed_in.name.rpartition("_")[2] if "_" in handed_in.name else ""
        if on_a_platform and number.isdecimal():
            address = Address(
                moodle_id=number, moodle_folder=f"{handed_in.name}_assignsubmission_file"
            )
            is_canvas = self._store.load(self._learners[on_a_platform[0]]).address.canvas_id
            return replace(handed_in, address=Address(number) if is_canvas else address)
        for name in on_a_platform if is_alone else ():
            if name.rpartition("_")[0].casefold() == handed_in.name.casefold():
                raise KataError(
                    f"Is {handed_in.name} the learner {name}? Say whose work this is, "
                    "with --learner NAME_ID."
                )
        return handed_in

    def _is_earlier(self, name: str, handed_in: Submission) -> bool:
        """A regrade of the class must not undo an extension, nor bring back one who was removed."""
        replaced = self._learners[name].replaced
        return bool(replaced) and records.digest(submission.read(handed_in)) in replaced
