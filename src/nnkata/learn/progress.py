"""What is remembered between runs, in .kata/: passes, counterexamples, hints taken and skips."""

from __future__ import annotations

import json
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from nnkata import files
from nnkata.course import notes
from nnkata.course.recording import Recording
from nnkata.run.sources import Source

if TYPE_CHECKING:
    from nnkata.course.cases import RecordedCheck

_RULES = b"rules 2"  # change it when an answer that passed may no longer: all are then judged again
_PASSES_KEPT = 8  # so that exercises/, solutions/ and --answers do not push one another out


class Progress:
    def __init__(self, recording: Recording, root: Path | None) -> None:
        """Without a course's root, nothing outlasts this object."""
        self._path = root and notes.path(root, recording.exercise.name)
        self._checks = recording.about.checks_digest
        self._known: dict[str, Any] = {}
        self._refresh()

    def has_passed(self, code: Iterable[Source], searched: bool) -> bool:
        """Whether this very answer, and all that it imports, passed these checks before."""
        digest = self._digest(code)
        passes = self._known.get("passes", [])
        return any(each["digest"] == digest and each["searched"] >= searched for each in passes)

    def remember_pass(self, code: list[Source], searched: bool) -> None:
        new = {
            "modules": [s.stem for s in code],
            "digest": self._digest(code),
            "searched": searched,
        }
        if not self.has_passed(code, searched):
            self._save(passes=[new, *self._known.get("passes", [])][:_PASSES_KEPT])

    @property
    def counterexamples(self) -> list[RecordedCheck]:
        """What searches have found, which is replayed from then on."""
        if not (lines := self._kept()):
            return []
        from nnkata.course import cases

        return [check for line in lines for check in cases.decode(line.encode())]

    def keep(self, counterexample: RecordedCheck) -> None:
        from nnkata.course import cases

        lines = [*self._kept(), cases.encode([counterexample]).decode()]
        kept = [{"checks": self._checks, "check": line} for line in lines]
        self._save(counterexamples=kept, passes=[])  # none of them has met this case

    def take_hint(self, count: int) -> int:
        """Move on to the next hint, and return how many have been reached."""
        self._refresh()
        reached: int = min(self._known.get("hints", 0) + 1, count)
        self._save(hints=reached)
        return reached

    def skip(self, answer: str) -> None:
        self._save(skipped=files.digest(answer.encode()))

    def is_skipped(self, answer: str) -> bool:
        """Until the answer changes."""
        return self._known.get("skipped") == files.digest(answer.encode())

    def start_again(self) -> None:
        if self._known.get("hints") or self._known.get("skipped"):
            self._save(hints=0, skipped=None)

    def _kept(self) -> list[str]:
        self._refresh()
        kept = self._known.get("counterexamples", [])
        return [each["check"] for each in kept if each["checks"] == self._checks]

    def _digest(self, code: Iterable[Source]) -> str:
        texts = [json.dumps([source.stem, source.cells]).encode() for source in code]
        return files.digest(_RULES, self._checks.encode(), *texts)

    def _refresh(self) -> None:
        if self._path:
            self._known |= notes.read(self._path)

    def _save(self, **changes: Any) -> None:
        self._refresh()
        self._known |= changes
        if self._path:
            notes.update(self._path, **changes)
