"""A verdict as text for a learner."""

import re
import textwrap
from collections.abc import Callable, Iterator
from functools import lru_cache

from nnkata.judge.verdict import Failure, Slow, Suspect, Verdict
from nnkata.prose import listed
from nnkata.render.places import marked, place
from nnkata.run.outcome import Outcome

WIDTH = 80
HEIGHT = 24
LAST = ("place", "footer")  # the paragraphs that wait for the search for a place
_ROOM_FOR_A_PLACE = 6  # lines
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\ud800-\udfff]")
_PASSES = {
    "remembered": "passed",
    "recorded": "all {} recorded checks pass",
    "fresh": "all {} checks pass, on fresh inputs too",
    "hidden": "all {} checks pass, on hidden inputs too",
}


def parts(
    verdict: Verdict,
    help_command: str = "kata hint {}",
    height: float = HEIGHT,
    is_final: bool = True,
) -> list[tuple[str, str]]:
    """The paragraphs of a report, each with its role.

    Until it `is_final`, the evidence leaves room for a place that may yet be found.
    """
    is_shown = verdict.failure and verdict.failure.case and verdict.status == "failed"
    paragraphs = {
        "headline": textwrap.fill(f"{verdict.exercise}: {headline(verdict)}", WIDTH),
        "evidence": "",
        "sentence": _paragraph(sentence(verdict)),
        "note": _paragraph("\n".join(notes(verdict))),
        "place": _place(verdict),
        "footer": "" if verdict.passed or verdict.trouble else _footer(verdict, help_command),
    }
    if verdict.failure and is_shown and not verdict.blocked_by:
        from nnkata.render import evidence

        used = sum(each.count("\n") + 2 for each in paragraphs.values() if each)
        used += _ROOM_FOR_A_PLACE * (verdict.may_be_located and not is_final)
        shown, is_cut = evidence.fitted(verdict.failure, height - used)
        if is_cut and help_command.startswith(("kata", "press")):
            shown, _ = evidence.fitted(verdict.failure, height - used - 1)
            shown += f"\n(kata check {verdict.exercise} --full shows every value)"
        paragraphs["evidence"] = textwrap.indent(shown, "  ")
    return [(role, printable(each)) for role, each in paragraphs.items() if each.strip()]


def unfolding(
    verdict: Verdict,
    locate: Callable[[Verdict], Verdict] | None,
    help_command: str = "kata hint {}",
    height: float = HEIGHT,
) -> Iterator[tuple[str, str]]:
    """As `parts`, but those that need no place come before it is sought."""
    if not (locate and verdict.may_be_located):
        yield from parts(verdict, help_command, height)
        return
    yield from (each for each in parts(verdict, help_command, height, False) if each[0] not in LAST)
    yield from (each for each in parts(locate(verdict), help_command) if each[0] in LAST)


def text(verdict: Verdict, help_command: str = "kata hint {}", height: float = HEIGHT) -> str:
    return "\n\n".join(paragraph for _, paragraph in parts(verdict, help_command, height))


def headline(verdict: Verdict) -> str:
    """What follows the exercise's name."""
    failure, count = verdict.failure, len(verdict.checks)
    if verdict.status in ("error", "todo"):
        return "could not be judged" if verdict.trouble else "to do"
    if failure is None:
        return _PASSES[verdict.stage].format(count)
    if verdict.blocked_by:
        return f"waits for {verdict.blocked_by}"
    if verdict.stage == "hidden":
        return f'"{failure.check}" fails on hidden inputs'
    passes = sum(check.passed for check in verdict.checks)
    if _did_not_load(failure) and not passes:
        return "cannot be checked yet"
    score = f"{passes} of {count} checks pass" if passes < count else "the recorded checks pass"
    return f'{score}, and "{failure.check}" fails'


def sentence(verdict: Verdict) -> str:
    """The diagnosis, or else what to do next."""
    name, failure = verdict.exercise, verdict.failure
    if verdict.trouble or verdict.diagnosis:
        return verdict.diagnosis.text if verdict.diagnosis else verdict.trouble
    if verdict.stage == "missing":
        return (
            f"No {name}.py was found, and no other file or notebook answers it. "
            f"`kata reset {name}` restores its stub."
        )
    if verdict.stage == "stub":
        advice = "Open the file, read its lesson, and replace `raise NotImplementedError`."
        return f"{verdict.summary} {advice}"
    if verdict.blocked_by:
        return (
            f"Your answer uses the exercise {verdict.blocked_by}, which is unfinished or wrong. "
            f"Get {verdict.blocked_by} to pass first."
        )
    if failure is None:
        return ""
    if failure.case is None:
        return _withheld(verdict, failure.outcome)
    if verdict.status == "todo":
        frames = failure.outcome.fault.frames if failure.outcome.fault else ()
        function = frames[-1].function if frames else failure.case.call.function
        return f"{function} still raises NotImplementedError. Replace that line with your code."
    return ""


def notes(verdict: Verdict) -> list[str]:
    """What a learner should know, even of a pass."""
    found = []
    if verdict.lent:
        plural = len(verdict.lent) > 1
        found.append(
            f"The model {'answers' if plural else 'answer'} to {listed(verdict.lent)} "
            f"{'were' if plural else 'was'} lent to {verdict.exercise}, since your own "
            f"{'are missing or fail' if plural else 'is missing or fails'}."
        )
    return found + [slowness(each) for each in verdict.slow if verdict.passed]


def slowness(slow: Slow) -> str:
    tool = slow.tool or "arithmetic on whole arrays"
    tool = tool if tool.startswith("np.") else f"NumPy's {tool}"
    return f"Your {slow.function} loops over elements, which is slow. {tool} replaces that."


def searching(replayed: Verdict) -> str:
    """What to say while a replay's pass waits for the search."""
    return f"{replayed.exercise}: {headline(replayed)}. Searching fresh inputs..."


def printable(text: str) -> str:
    """Spell out control characters, so that a learner's text cannot drive a terminal."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


@lru_cache(maxsize=256)
def _paragraph(text: str) -> str:
    lines = [textwrap.fill(each, WIDTH - 4) for each in text.split("\n") if text]
    return textwrap.indent("\n".join(lines), "  ")


def _did_not_load(failure: Failure) -> bool:
    return failure.outcome.fault is not None and failure.outcome.fault.in_loading


def _withheld(verdict: Verdict, outcome: Outcome) -> str:
    how = "has to be stopped" if outcome.ran_away else "fails" if outcome.fault else "is wrong"
    if verdict.stage == "hidden":
        return (
            f"Your answer passes the public cases, but {how} on inputs that only grading tries. "
            "The check's name says of what kind they are."
        )
    return (
        f"Your answer {how} there. It ran beside your instructor's solution, so nothing that it "
        "printed or returned is shown. `kata` shows you the case."
    )


def suspects(verdict: Verdict) -> list[Suspect]:
    """One for each line. Two changes there are often one rewrite, which a mark would misplace."""
    by_line = {each.place: each for each in verdict.suspects}
    if len(by_line) < len(verdict.suspects):
        return [each._replace(start=0, end=0) for each in by_line.values()]
    return list(by_line.values())


def claim(verdict: Verdict) -> str:
    """What is known of the suspects."""
    if not verdict.suspects or not verdict.failure or not verdict.failure.case:
        return ""
    numbers = [str(each.place.line) for each in suspects(verdict)]
    lines = f"line{'s' * (len(numbers) > 1)} {' and '.join(numbers)}"
    opening = f"Two changes on {lines} are" if len(numbers) > 1 else f"One change on {lines} is"
    if len(numbers) < len(verdict.suspects):
        opening = f"Changing {lines} is"
    called = verdict.failure.case.call.function
    checks = "every recorded check"
    if not all(each.passed or called in each.functions for each in verdict.checks):
        checks = "these checks" if verdict.failure.driver else f"the checks of {called}"
    return f"{opening} enough to pass {checks}:"


def _place(verdict: Verdict) -> str:
    if not claim(verdict):
        return ""
    shown = "\n".join(textwrap.indent(marked(each), "    ") for each in suspects(verdict))
    return textwrap.indent(f"{textwrap.fill(claim(verdict), WIDTH - 2)}\n{shown}", "  ")


def _footer(verdict: Verdict, help_command: str) -> str:
    where = place(verdict.place) if verdict.place.path else ""
    more = f"more help: {help_command.format(verdict.blocked_by or verdict.exercise)}"
    gap = " " * 8 if len(where + more) <= WIDTH - 10 else "\n  "
    return f"  {where}{gap}{more}" if where else f"  {more}"
