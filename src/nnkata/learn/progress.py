"""What is remembered between runs, in .kata/: passes, counterexamples and hints taken."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from nnkata import files
from nnkata.answers import sources
from nnkata.answers.sources import Sources
from nnkata.course.recording import Recording

FORMAT = 1
_PASSES_KEPT = 8  # so that exercises/, solutions/ and --answers do not push one another out


class Progress:
    def __init__(self, recording: Recording, folder: Path | None) -> None:
        """Without a folder, nothing outlasts this object."""
        self._name = recording.exercise.name
        self._path = folder and folder / f"{self._name}.json"
        self._checks = recording.about.checks_digest
        self._known: dict[str, Any] = {}
        self._refresh()

    def has_passed(self, answers: Sources, searched: bool) -> bool:
        """Whether this very answer, and all that it imports, passed these checks before."""
        return any(
            each["digest"] == self._digest(each["modules"], answers)
            and each["searched"] >= searched
            for each in self._known.get("passes", [])
        )

    def remember_pass(self, answers: Sources, searched: bool) -> None:
        modules = sources.needed_by(self._name, answers)
        new = {"modules": modules, "digest": self._digest(modules, answers), "searched": searched}
        if not self.has_passed(answers, searched):
            self._save(passes=[new, *self._known.get("passes", [])][:_PASSES_KEPT])

    @property
    def counterexamples(self) -> list[bytes]:
        """Encoded checks that a search found, which are replayed from then on."""
        self._refresh()
        kept = self._known.get("counterexamples", [])
        return [each["check"].encode() for each in kept if each["checks"] == self._checks]

    def keep(self, counterexample: bytes) -> None:
        kept = [*self.counterexamples, counterexample]
        self._save(
            counterexamples=[{"checks": self._checks, "check": each.decode()} for each in kept],
            passes=[],  # none of them has met this case
        )

    def take_hint(self, count: int) -> int:
        """Move on to the next hint, and return how many have been reached."""
        reached: int = min(self._known.get("hints", 0) + 1, count)
        self._save(hints=reached)
        return reached

    def _digest(self, modules: list[str], answers: Sources) -> str:
        texts = [answers[name].data if name in answers else b"missing" for name in modules]
        return files.digest(self._checks.encode(), *texts)

    def _refresh(self) -> None:
        if self._path:
            with suppress(OSError, ValueError):  # it is all found again by checking
                known = json.loads(self._path.read_bytes())
                if isinstance(known, dict) and known.get("format") == FORMAT:
                    self._known = known

    def _save(self, **changes: Any) -> None:
        self._refresh()
        self._known |= {"format": FORMAT, **changes}
        if self._path:
            with suppress(OSError):  # a read-only course can still be checked
                files.write(self._path, json.dumps(self._known).encode())
