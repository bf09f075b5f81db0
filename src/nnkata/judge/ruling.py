"""From a trial to a verdict: which failure to report, and whose fault it is."""

from dataclasses import replace
from pathlib import PurePath

import numpy as np

from nnkata.answers.outcome import CRASH, TODO, Outcome
from nnkata.course.recording import Recordings
from nnkata.judge import evidence, symptoms
from nnkata.judge.diagnose import diagnose
from nnkata.judge.trial import Attempt, Trial
from nnkata.judge.verdict import Verdict


def rule(trial: Trial, recordings: Recordings) -> Verdict:
    """The verdict on a trial that did not pass."""
    with np.errstate(all="ignore"):  # wrong answers bring infinities into every comparison
        if trial.loading.fault:
            return _of_loading(trial, recordings)
        failures = [attempt for attempt in trial.attempts if attempt.wrong]
        attempt = next((each for each in failures if not _is_todo(each.outcome)), failures[0])
        count = len(trial.recording.checks)
        passes = sum(not each.wrong for each in trial.attempts[:count])
        score = f"{passes} of {count} checks pass" if passes < count else "the recorded checks pass"
        return _of_attempt(trial, attempt, recordings, score)


def _of_loading(trial: Trial, recordings: Recordings) -> Verdict:
    fault = trial.loading.fault
    assert fault
    verdict = Verdict(
        trial.recording.exercise.name,
        "failed",
        "cannot be checked yet",
        evidence=evidence.of_outcome(trial.loading),
        path=fault.path,
        line=fault.line,
    )
    if culprit := _culprit(trial, list(trial.loading.used), recordings):
        return _blocked(verdict, culprit)
    if fault.kind in (CRASH, TODO):
        cause = symptoms.of_crash(fault.text or "NotImplementedError", "")
        if "syntax error" not in cause:
            cause = f"Your file fails as it is imported, before any check can call it. {cause}"
        return replace(verdict, mistake=cause)
    return replace(verdict, mistake=fault.text)


def _of_attempt(trial: Trial, attempt: Attempt, recordings: Recordings, score: str) -> Verdict:
    case, outcome = attempt.case, attempt.outcome
    function = case.call.function
    path, line = trial.loading.value[list(trial.signatures).index(function)]
    if outcome.fault and outcome.fault.path:
        path, line = outcome.fault.path, outcome.fault.line
    names = trial.signatures[function].results
    verdict = Verdict(
        trial.recording.exercise.name,
        "failed",
        f'{score}, and "{attempt.check.name}" fails',
        evidence=evidence.of_case(case.call, outcome, case.expected(attempt.form), names),
        path=path,
        line=line,
    )
    if attempt.ran_away:
        alone, used = outcome, _suspects(trial, outcome)
    else:
        alone = trial.reload()
        alone = alone if alone.fault else trial.answers.observe(case.call)
        used = list(alone.used)
    if culprit := _culprit(trial, used, recordings):
        return _blocked(verdict, culprit)
    if _is_todo(outcome):
        advice = f"{function} still raises NotImplementedError. Replace that line with your code."
        return replace(verdict, status="todo", headline="to do", evidence="", advice=advice)
    if any(not each.startswith(f"{verdict.exercise}.") for each in used) and not attempt.ran_away:
        trial.reload()  # looking for a culprit loaded other answers
    return replace(verdict, mistake=diagnose(trial, attempt, alone))


def _is_todo(outcome: Outcome) -> bool:
    return outcome.fault is not None and outcome.fault.kind == TODO


def _suspects(trial: Trial, outcome: Outcome) -> list[str]:
    """A call that ran away is not made again: suspect where it was stopped, or else any import."""
    if outcome.fault and outcome.fault.path:
        return [f"{PurePath(outcome.fault.path).stem}.*"]
    return [f"{module}*" for module in trial.loading.used]


def _culprit(trial: Trial, used: list[str], recordings: Recordings) -> str | None:
    """The earliest other exercise that fails its own checks of the functions that were used."""
    functions: dict[str, set[str]] = {}
    for module, _, function in (each.partition(".") for each in used):
        functions.setdefault(module, set()).update({function} - {"", "<module>"})
    for name in recordings.exercises:
        if name in functions and name != trial.recording.exercise.name:
            recording = recordings[name]
            # What has no checks of its own is a helper, and may serve any function that does.
            checked = functions[name] & recording.signatures.keys()
            other = Trial(recording, trial.answers, checked or None)
            relevant = (
                check
                for check in (recording.checks if functions[name] else [])
                if all(case.call.function in other.signatures for case in check.cases)
            )
            if not other.survives(relevant):
                return name
    return None


def _blocked(verdict: Verdict, culprit: str) -> Verdict:
    return replace(
        verdict,
        headline=f"waits for {culprit}",
        evidence="",
        advice=f"Your answer uses the exercise {culprit}, which is unfinished or wrong. "
        f"Get {culprit} to pass first.",
        blocked_by=culprit,
    )
