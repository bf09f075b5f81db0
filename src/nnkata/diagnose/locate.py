"""Finding where one small change, or else two, makes an answer pass.

An edit that passes proves that the place is enough. Only the place is ever shown. The work is
bounded by a count, so the same answer always gets the same report.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from nnkata.course.cases import Case, RecordedCheck
from nnkata.diagnose import known, sites, snippets
from nnkata.diagnose.sites import Site
from nnkata.judge import compare
from nnkata.judge.results import CheckResult, Results
from nnkata.judge.verdict import Suspect
from nnkata.run.collect import Work
from nnkata.run.outcome import Outcome, Place
from nnkata.run.sources import Source

# In units of about a microsecond on an ordinary machine.
_BUDGET = 2_000_000
_FOR_ONE_CHANGE = 0.6  # of that
_A_CALL, _A_STEP, _A_CHARACTER, _A_REPLAY = 70, 1.5, 0.6, 40_000
_LEAVES_A_KNOWN_MISTAKE = 1  # added to an edit's score
_FIRST_CHANGES = 6  # that are tried, on the way to two
_STEPS_OF_AN_ENDLESS_LOOP = 3000
_UNSTOPPABLE = re.compile(r"\b(breakpoint|set_trace|except\s*:|BaseException)")


class _Lead(NamedTuple):
    """An edit that does not pass, but comes nearer."""

    score: float
    source: Source
    suspect: Suspect


class Locator:
    def __init__(
        self, work: Work, load: Callable[[Work], Results], checks: list[RecordedCheck]
    ) -> None:
        """`checks` are all that a change must pass."""
        self._work, self._load, self._checks = work, load, checks
        self._spent = 0.0

    def locate(self, results: Results, failing: CheckResult) -> tuple[Suspect, ...]:
        exercise = results.task.exercise
        text = self._work.answers[exercise].text
        if _UNSTOPPABLE.search(text):
            return ()
        leads: list[_Lead] = []
        if found := self._search(self._work, results, failing, _BUDGET * _FOR_ONE_CHANGE, leads):
            return (found,)
        leads.sort(key=lambda each: -each.score)
        on_lines = [
            [each for each in leads if each.suspect.place == place][:2]
            for place in dict.fromkeys(e.suspect.place for e in leads)
        ]
        best = [lead for rank in zip_longest(*on_lines) for lead in rank if lead][:_FIRST_CHANGES]
        for left, lead in zip(range(len(best), 0, -1), best, strict=True):
            if self._spent > _BUDGET:
                break
            work = self._with(lead.source, exercise)
            again = self._load(work)
            self._spent += _A_REPLAY / 2
            if again.survives(self._checks) or again.of_checks[-1].ran_away:
                continue
            share = self._spent + (_BUDGET - self._spent) / min(left, 3)
            second = self._search(work, again, again.of_checks[-1], share, [])
            if second and lead.source.text.count("\n") == text.count("\n"):
                return tuple(sorted([lead.suspect, self._as_written(second, exercise)]))
        return ()

    def _search(
        self, work: Work, results: Results, failing: CheckResult, budget: float, leads: list[_Lead]
    ) -> Suspect | None:
        """Each edit meets the failing case, then a few more, and only then the whole replay."""
        case = failing.case
        results = self._load(work)
        seen = results.runner.observe(
            case.call, _STEPS_OF_AN_ENDLESS_LOOP if failing.ran_away else None
        )
        own = snippets.of(work, results.recording, case.call, seen.lines)
        most = _STEPS_OF_AN_ENDLESS_LOOP + (0 if failing.ran_away else 8 * seen.steps)
        before = _score(failing.outcome, case)
        is_known = known.tester(results, failing) if work is self._work else None
        for site in sites.of(own):
            if self._spent > budget:
                break
            numbers = list(range(len(site.edits)))
            outcomes = self._try(results, site, numbers, case, most)
            if outcomes and outcomes[-1].ran_away:  # its worker has gone
                return None
            scores = [_score(each, case) for each in outcomes]
            alive = [n for n, score in enumerate(scores) if score == 1]
            for number, score in enumerate(scores):
                if is_known and 0 < score < 1:
                    self._spent += _A_CALL
                    scores[number] += _LEAVES_A_KNOWN_MISTAKE * is_known(outcomes[number])
            for other in _further_cases(failing, self._checks):
                outcomes = self._try(results, site, alive, other, most * 30) if alive else []
                alive = [
                    n for n, each in zip(alive, outcomes, strict=False) if _score(each, other) == 1
                ]
                for number in alive:
                    scores[number] += 0.1
            for number in alive[:3]:
                self._spent += _A_REPLAY
                edited = self._load(self._with(_source(site, number), results.task.exercise))
                if edited.survives(self._checks):
                    return _suspect(site, number)
                if edited.of_checks[-1].ran_away:
                    return None
                scores[number] += len(edited.of_checks) / 100
                results = self._load(work)
            if scores and max(scores) > before:
                number = scores.index(max(scores))
                leads.append(_Lead(scores[number], _source(site, number), _suspect(site, number)))
        return None

    def _try(
        self, results: Results, site: Site, numbers: list[int], case: Case, most: int
    ) -> Sequence[Outcome]:
        patch = site.patch(numbers)._replace(most_steps=most)
        outcomes = results.runner.try_out(patch, case.call)
        steps = sum(each.steps for each in outcomes)
        self._spent += (
            len(patch.code) * _A_CHARACTER + (len(outcomes) + 3) * _A_CALL + steps * _A_STEP
        )
        return outcomes

    def _with(self, source: Source, exercise: str) -> Work:
        old = self._work.answers[exercise]
        return replace(
            self._work,
            sources=[source if each is old else each for each in self._work.sources],
            answers={
                name: source if each is old else each for name, each in self._work.answers.items()
            },
        )

    def _as_written(self, suspect: Suspect, exercise: str) -> Suspect:
        """The second place was found in edited code, none of which may be shown."""
        cell = next(c for c in self._work.answers[exercise].cells if c.number == suspect.place.cell)
        line = cell.text.split("\n")[suspect.place.line - 1]
        return suspect if line == suspect.code else Suspect(suspect.place, line, 0, 0)


def _further_cases(failing: CheckResult, checks: list[RecordedCheck]) -> Iterator[Case]:
    """Another that it fails, one that it passes, and one from each of the next checks."""
    cases = failing.check.cases
    right = [n for n in range(len(failing.outcomes)) if n not in failing.wrong]
    yield from (cases[n] for n in failing.wrong[1:3] + right[:1])
    others = [each for each in checks if each is not failing.check]
    yield from (each.cases[len(each.cases) // 3] for each in others[:5])


def _score(outcome: Outcome, case: Case) -> float:
    """1 for a right result, and otherwise the more, the more of it is right."""
    if outcome.fault:
        return 0.0
    best = 0.1
    for expected in case.forms:
        try:
            pairs = compare.pairs(outcome.value, expected)
        except compare.Misfit:
            continue
        shares = list(map(_share, pairs))
        if min(shares, default=1) == 1:
            return 1
        best = max(best, 0.2 + 0.7 * sum(shares) / len(shares))
    return best


def _share(pair: compare.Pair) -> float:
    if pair.got.shape != pair.expected.shape:
        return 0
    misses = pair.got.size - np.count_nonzero(compare.close(*pair))
    return 1 - 0.7 * misses / pair.got.size if misses else 1


def _source(site: Site, number: int) -> Source:
    code = site.edits[number].code.replace("__np__", '__import__("numpy")')
    return site.snippet.in_place(site.text(code))


def _suspect(site: Site, number: int) -> Suspect:
    snippet, (start, end) = site.snippet, site.edits[number].shown
    row, first = snippet.text.count("\n", 0, start), snippet.text.rfind("\n", 0, start) + 1
    line = snippet.text.split("\n")[row]
    place = Place(snippet.source.path, snippet.above + row + 1, snippet.cell.number)
    return Suspect(place, line, start - first, min(end - first, len(line)))
