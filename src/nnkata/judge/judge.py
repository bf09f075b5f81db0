"""The one judge. The terminal, pytest, notebooks, grading and `kata build` all ask it."""

from __future__ import annotations

import re
import warnings
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from nnkata import files
from nnkata.course import lending
from nnkata.course.published import is_published
from nnkata.course.recording import Recordings
from nnkata.judge.verdict import CheckVerdict, Failure, Slow, Stage, Verdict
from nnkata.run import sources
from nnkata.run.collect import Work
from nnkata.run.outcome import CIRCULAR, CRASH, RUNAWAYS, TODO, Fault, Outcome, Place, Runner
from nnkata.run.sources import Source

if TYPE_CHECKING:
    from nnkata.course.cases import RecordedCheck
    from nnkata.course.fresh import Fresh
    from nnkata.judge.results import CheckResult, Results
    from nnkata.judge.screen import Screen

Lent = dict[str, Source]


class Judge:
    """NumPy is imported only once an answer has to run."""

    def __init__(
        self,
        recordings: Recordings,
        work: Work,
        selection: Collection[str],
        runner: Runner | None = None,
        has_passed: Callable[[str], bool] = lambda name: False,
    ) -> None:
        """An exercise that `has_passed`, as it stands, is not suspected of another's fault."""
        self.recordings = recordings
        self.work = work
        self.selection = selection
        self._runner, self._has_passed = runner, has_passed
        self._failing: dict[str, tuple[Results, CheckResult]] = {}  # the latest of each exercise

    @cached_property
    def runner(self) -> Runner:
        if self._runner is None:
            from nnkata.run.runner import LocalRunner

            self._runner = LocalRunner()
        self._runner.use(self.work)
        return self._runner

    def verdict(
        self,
        name: str,
        kept: Sequence[RecordedCheck] = (),
        fresh: Fresh | None = None,
        hidden: Sequence[RecordedCheck] = (),
        for_share: bool = False,
    ) -> Verdict:
        """Judge by the recorded cases and `kept` counterexamples, then by fresh or hidden ones.

        `for_share` tries the hidden cases of each check that passes, even if another has failed.
        """
        recording = self.recordings.current(name)
        if not self.work.has_begun(name):
            answer = self.work.answers.get(name)
            place = Place(answer.path if answer else "")
            return Verdict(name, "stub" if answer else "missing", place, recording.about.summary)
        import numpy as np

        # Wrong answers bring infinities into every comparison, and a notebook may forbid those.
        with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
            verdict, results = self._replay(name, kept)
            verdict = self._paced(verdict, results) if verdict.passed else verdict
            if hidden and (verdict.passed or for_share):
                verdict = self._on_hidden(verdict, results, hidden)
            elif fresh and verdict.passed:
                verdict = self._on_fresh(verdict, results, fresh)
            if not verdict.passed and verdict.stage != "recorded":
                unseen = fresh.checks if fresh else hidden
                verdict = self._with_all_lent(verdict, results, [*recording.checks, *unseen])
        is_secret = not all(is_published(self.recordings.exercises[n]) for n in results.task.lent)
        return _without_output(verdict, self.work) if hidden and is_secret else verdict

    def located(self, verdict: Verdict) -> Verdict:
        """The verdict that was just given, with the place where a small change is enough.

        That takes up to a few seconds, so a terminal shows the verdict first.
        """
        if not verdict.may_be_located:
            return verdict
        import numpy as np

        from nnkata.diagnose.locate import Locator

        results, failing = self._failing[verdict.exercise]
        used = {*failing.check.functions}
        checks = [each for each in results.recording.checks if {*each.functions} <= used]
        checks = [failing.check, *(each for each in checks if each is not failing.check)]
        passing = [each.check for each in results.of_checks if not each.wrong]

        def load(work: Work) -> Results:
            self.runner.use(work)
            return self.results(verdict.exercise, dict(results.task.lent))

        with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
            try:
                every = checks + [each for each in passing if not {*each.functions} <= used]
                suspects = Locator(self.work, load, every).locate(results, failing)
            finally:
                self.runner.use(self.work)
        return replace(verdict, suspects=suspects, place=suspects[0].place) if suspects else verdict

    def slowness(self, name: str) -> tuple[Slow, ...]:
        from nnkata.diagnose import slowness

        has_loop = slowness.has_loop(self.work.files_of(name))
        return slowness.find(self.results(name, self.lent_for(name))) if has_loop else ()

    def screened(self, name: str, screen: Screen) -> Verdict | None:
        """The verdict if screening shows a pass. It spends no work on a failure."""
        import numpy as np

        from nnkata.judge.results import Results

        with np.errstate(all="ignore"):
            lent = self.lent_for(name)
            results = Results(self.recordings.current(name), self.runner, lent, to_screen=True)
            if not screen.passes(results):
                return None
            stage: Stage = "hidden" if screen.hidden else "recorded"
            return self._paced(self._verdict(results, stage, hidden=screen.hidden), results)

    def results(self, name: str, lent: Lent) -> Results:
        from nnkata.judge.results import Results

        return Results(self.recordings[name], self.runner, lent)

    def lent_for(self, name: str) -> Lent:
        """The prerequisites that the answer speaks of, and that the learner has not begun."""
        mentioned = self.work.mentioned_in(self.work.files_of(name)).difference(self.selection)
        return self._lend(name, [each for each in mentioned if not self.work.has_begun(each)])

    def _replay(self, name: str, kept: Sequence[RecordedCheck]) -> tuple[Verdict, Results]:
        """Again with its solution lent, for as long as a prerequisite is to blame and may be."""
        lent = self.lent_for(name)
        while True:
            results = self.results(name, lent)
            results.run(results.recording.checks)
            results.survives(kept)
            failures = [each for each in results.of_checks if each.wrong]
            worst = min(failures, key=_is_unwritten, default=None)
            verdict = self._verdict(results, "recorded", worst)
            if not verdict.blocked_by or verdict.blocked_by not in self._lendable(name):
                return verdict, results
            lent = self._lend(name, [*lent, verdict.blocked_by])

    def _on_fresh(self, verdict: Verdict, results: Results, fresh: Fresh) -> Verdict:
        from nnkata.judge import search

        if found := search.search(results, fresh):
            verdict = self._verdict(results, "fresh", found)
            return replace(verdict, counterexample=search.counterexample(found))
        return replace(verdict, stage="fresh")

    def _on_hidden(
        self, verdict: Verdict, results: Results, hidden: Sequence[RecordedCheck]
    ) -> Verdict:
        """Nothing that the answer sends from here on is shown: it could spell out the inputs."""
        failing = {each.check.name for each in results.of_checks if each.wrong}
        if not verdict.passed:
            results.reload()  # finding the fault has loaded others
        failures = [r for r in results.run(c for c in hidden if c.name not in failing) if r.wrong]
        verdict = replace(verdict, checks=_by_check(results, hidden))
        if not verdict.passed:
            return verdict
        failure = Failure(failures[0].check.name, _mute(failures[0].outcome)) if failures else None
        return replace(verdict, stage="hidden", failure=failure)

    def _with_all_lent(
        self, verdict: Verdict, results: Results, checks: list[RecordedCheck]
    ) -> Verdict:
        """A prerequisite may pass its own recorded cases, and still be wrong on these."""
        name, lent = verdict.exercise, results.task.lent
        wider = self._lend(name, [*lent, *dict(results.loading.used)])
        if wider.keys() != lent.keys() and (again := self.results(name, wider)).survives(checks):
            return self._verdict(again, verdict.stage)
        return verdict

    def _verdict(
        self,
        results: Results,
        stage: Stage,
        worst: CheckResult | None = None,
        hidden: Sequence[RecordedCheck] = (),
    ) -> Verdict:
        used = dict(results.loading.used)
        verdict = Verdict(
            results.task.exercise,
            stage,
            self._place(results, next(iter(results.signatures))),
            checks=_by_check(results, [*(each.check for each in results.of_checks), *hidden]),
            lent=tuple(each for each in results.task.lent if each in used),
        )
        return self._explained(verdict, results, worst) if worst else verdict

    def _paced(self, verdict: Verdict, results: Results) -> Verdict:
        from nnkata.diagnose import slowness

        is_debugged = re.search(r"breakpoint|set_trace", self.work.answers[verdict.exercise].text)
        if is_debugged or not slowness.has_loop(self.work.files_of(verdict.exercise)):
            return verdict
        return replace(verdict, slow=slowness.find(results))

    def _explained(self, verdict: Verdict, results: Results, result: CheckResult) -> Verdict:
        from nnkata.diagnose.failing import Failing
        from nnkata.diagnose.rules import diagnose
        from nnkata.judge import blame

        case, outcome, fault = result.case, result.outcome, result.outcome.fault
        if fault and fault.in_loading:
            outcome = outcome._replace(printed=results.loading.printed)
        names = tuple(results.signatures[case.call.function].results)
        driver = results.recording.drivers.get(case.call.function)
        own = self._place(results, case.call.function)
        verdict = replace(
            verdict,
            failure=Failure(
                result.check.name, outcome, case, result.form, names, driver.code if driver else ""
            ),
            place=fault.place if fault and fault.place.path else own,
        )
        # A call that ran away is not made again, so all that it may have used is suspect.
        alone, used = outcome, results.loading.used
        if not result.ran_away and not (fault and fault.in_loading):
            alone = results.reload()
            alone = alone if alone.fault else results.runner.observe(case.call)
            used = alone.used
        suspects = {n for n in dict(used) if n != verdict.exercise and not self._has_passed(n)}
        others = [(name, function) for name, function in used if name in suspects]
        if others and not (fault and fault.id == CIRCULAR):
            if culprit := blame.culprit(results, others, self.recordings):
                return replace(verdict, blocked_by=culprit)
            if not result.ran_away:
                results.reload()
        if verdict.status == "todo":
            return verdict
        self._failing[verdict.exercise] = results, result
        diagnosis = diagnose(Failing(self.work, results, result, alone))
        return replace(
            verdict, diagnosis=diagnosis, place=(diagnosis and diagnosis.place) or verdict.place
        )

    def _place(self, results: Results, function: str) -> Place:
        if results.loading.fault:
            return Place(self.work.answers[results.task.exercise].path)
        return Place(*results.loading.value[list(results.signatures).index(function)])

    def _lendable(self, name: str) -> list[str]:
        return lending.lendable(name, self.selection, self.recordings)

    def _lend(self, name: str, wanted: Iterable[str]) -> Lent:
        """Those that may be lent, with those of their own prerequisites that are not begun."""
        names = set(wanted) & self.recordings.readable.keys()
        if not names:
            return {}
        lendable = self._lendable(name)
        for each in names.intersection(lendable):
            earlier = self.recordings[each].about.prerequisites
            names.update(other for other in earlier if not self.work.has_begun(other))
        paths = {n: self.recordings.exercises[n].solution_file for n in lendable if n in names}
        return {
            n: sources.of_text(f"solutions/{n}.py", files.read_text(p)) for n, p in paths.items()
        }


def _by_check(results: Results, others: Iterable[RecordedCheck]) -> tuple[CheckVerdict, ...]:
    """The author's checks, which alone earn points.

    A function that goes wrong only when it is called in turn with another fails all its own.
    """
    from nnkata.course.cases import ANY_ORDER

    own = [c for c in results.recording.checks if c.name != ANY_ORDER]
    own += [each for each in others if each.is_hidden]
    failing = {each.check.name for each in results.of_checks if each.wrong}
    in_turn = [each for each in results.of_checks if each.check.name == ANY_ORDER]
    stateful = {each.check.cases[n].call.function for each in in_turn for n in each.wrong}
    if any(each.name in failing for each in own):
        stateful.clear()
    return tuple(
        CheckVerdict(name, functions, name not in failing and stateful.isdisjoint(functions))
        for name, functions in {each.name: each.functions for each in own}.items()
    )


def _is_unwritten(result: CheckResult) -> bool:
    """Work that is wrong is reported before work that is not begun."""
    return result.outcome.fault is not None and result.outcome.fault.id == TODO


def _mute(outcome: Outcome) -> Outcome:
    """No more than whether it failed, or had to be stopped."""
    fault = outcome.fault
    return Outcome(fault=fault and Fault(fault.id if fault.id in RUNAWAYS else CRASH, ""))


def _without_output(verdict: Verdict, work: Work) -> Verdict:
    """Code that ran beside a secret solution could pass it on in anything that it sends."""
    place = Place(work.answers[verdict.exercise].path)
    if verdict.failure is None:
        return replace(verdict, place=place)
    failure = Failure(verdict.failure.check, _mute(verdict.failure.outcome))
    is_authors = verdict.diagnosis and verdict.diagnosis.is_known
    return replace(
        verdict, place=place, failure=failure, diagnosis=verdict.diagnosis if is_authors else None
    )
