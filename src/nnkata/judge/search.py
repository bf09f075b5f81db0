"""The search: fresh inputs from Hypothesis, put to the answer and to live TensorFlow."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass

from nnkata.calls import Calls
from nnkata.course import checks, drawing
from nnkata.course.cases import Case, RecordedCheck
from nnkata.course.manifest import Exercise
from nnkata.judge.trial import Attempt, Trial, is_right

CASES = 45  # a check


@dataclass(frozen=True)
class Fresh:
    """The cases of one search. They do not depend on the answer, so they can be drawn ahead."""

    file: checks.CheckFile
    seed: int
    checks: list[RecordedCheck]


def prepare(
    exercise: Exercise, seed: int | None = None, between: Callable[[], None] = lambda: None
) -> Fresh:
    file = checks.read(exercise.check_file)
    seed = secrets.randbits(32) if seed is None else seed
    return Fresh(file, seed, drawing.draw(file, seed, CASES, between))


def search(trial: Trial, fresh: Fresh) -> RecordedCheck | None:
    """Carry on a trial that has passed so far. Return the counterexample that ends it, if any."""
    for check in fresh.checks:
        # A note presumes that the recorded cases fail too, so here it might not be true.
        trial.face([RecordedCheck(f"{check.name}, on fresh inputs", check.cases)])
        if not trial.passed:
            attempt = trial.attempts[-1]
            if not attempt.ran_away and (smallest := _shrunk(trial, fresh, check.name, attempt)):
                trial.attempts[-1] = attempt = smallest
            return RecordedCheck(attempt.check.name, attempt.check.cases[: attempt.wrong[-1] + 1])
    return None


def _shrunk(trial: Trial, fresh: Fresh, name: str, attempt: Attempt) -> Attempt | None:
    """None if no case fails alone, as when an answer keeps state: then the sequence is kept."""
    failures: list[Attempt] = []

    def fails(case: Case) -> bool:
        if (failures and failures[-1].ran_away) or trial.reload().fault:
            return False
        [outcome] = trial.answers.run(Calls([case.call]))
        if any(is_right(outcome, case, form) for form in trial.forms(len(case.forms))):
            return False
        failures.append(
            Attempt(RecordedCheck(attempt.check.name, [case]), [outcome], attempt.form, [0])
        )
        return True

    if name in fresh.file.checks:
        drawing.shrink(fresh.file, name, fresh.seed, CASES, fails)
    return failures[-1] if failures else None  # Hypothesis ends by trying the smallest again
