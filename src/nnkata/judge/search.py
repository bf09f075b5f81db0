"""The search: fresh inputs from Hypothesis, put to the answer and to live TensorFlow."""

from dataclasses import replace

from nnkata.course.cases import Case, RecordedCheck
from nnkata.course.fresh import Fresh
from nnkata.judge.results import CheckResult, Results


def search(results: Results, fresh: Fresh) -> CheckResult | None:
    """Go on with an answer that has passed so far. Return the smallest failure, if there is any."""
    for check in fresh.checks:
        # A note presumes that the recorded cases fail too, so here it might not be true.
        [result] = results.run([replace(check, name=f"{check.name}, on fresh inputs", note="")])
        if result.wrong:
            return (not result.ran_away and _shrunk(results, fresh, check.name, result)) or result
    return None


def counterexample(result: CheckResult) -> RecordedCheck:
    return replace(result.check, cases=result.check.cases[: result.wrong[-1] + 1])


def _shrunk(results: Results, fresh: Fresh, name: str, result: CheckResult) -> CheckResult | None:
    """None if no case fails alone, as when an answer keeps state: then the sequence is kept."""
    failures: list[CheckResult] = []

    def fails(case: Case) -> bool:
        if (failures and failures[-1].ran_away) or results.reload().fault:
            return False
        [outcome] = results.runner.run([case.call])
        forms = results.forms(len(case.forms))
        if any(results.is_right(outcome, case, form, result.check) for form in forms):
            return False
        failures.append(
            CheckResult(replace(result.check, cases=[case]), [outcome], result.form, [0])
        )
        return True

    fresh.shrink(name, fails)
    return failures[-1] if failures else None  # Hypothesis ends by trying the smallest again
