"""The engine as the page's worker calls it. This is the file that runs in the browser."""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from nnkata import files
from nnkata.course import manifest
from nnkata.course.recording import Recordings
from nnkata.grade.intake import submission
from nnkata.judge.judge import Judge
from nnkata.run import collect, sources
from nnkata.run.folders import DiskEntry
from nnkata.run.runner import LocalRunner
from nnkata.site import reports

Answers = dict[str, str]  # the code of each exercise that is begun


class Bridge:
    """`Requests` in web/judge.ts describes the methods."""

    def __init__(self, root: str, beat: Callable[[], None]) -> None:
        """`beat` tells the page that a call has ended. Without it, the page ends the worker."""
        self._course = manifest.load(Path(root))
        self._recordings = Recordings(self._course.exercises)
        self._beat = beat
        self._collected: tuple[Answers | None, collect.Work] = None, collect.Work([], {}, {})
        self._digests = {
            n: files.digest(r.data).encode() for n, r in self._recordings.readable.items()
        }
        sys.breakpointhook = lambda *arguments, **options: None  # there is no terminal to stop in

    def __call__(self, method: str, arguments: str) -> str:
        return json.dumps(getattr(self, method)(**json.loads(arguments)))

    def check(self, name: str, answers: Answers) -> dict[str, Any]:
        """As `kata check NAME` without TensorFlow."""
        work, runner = self._work(answers), LocalRunner(can_debug=False, after_call=self._beat)
        self._judge = Judge(self._recordings, work, [name], runner)
        self._verdict, self._code = self._judge.verdict(name), work.answers[name].text
        return reports.of(self._verdict, self._code)

    def locate(self) -> dict[str, Any]:
        """The last check's report again, with the place where a small change is enough."""
        return reports.of(self._judge.located(self._verdict), self._code) | {"mayBeLocated": False}

    def digests(self, answers: Answers) -> dict[str, str]:
        """Of all that each answer's verdict follows from, so that the page can tell an old one."""
        work = self._work(answers)
        return {
            name: files.digest(
                self._digests[name],
                *(each.text.encode() for each in work.files_of(name)),
            )
            for name in answers.keys() & self._course.exercises
        }

    def read(self, path: str) -> dict[str, Any]:
        """The answers in a zip or a file, found as grading finds them."""
        hand_in = submission.read(submission.Submission.of("", DiskEntry(Path(path))))
        work = collect.collect(hand_in.sources, self._recordings.readable)
        found = {name: each for name, each in work.answers.items() if work.has_begun(name)}
        answers = {name: each for name, each in found.items() if not _obstacle(each)}
        left_out = [
            f"{each.path} is left out: {_obstacle(each) or _why_unused(each, found)}."
            for each in hand_in.sources
            if each not in answers.values() and not self._is_stub(each)
        ]
        texts = {name: source.text for name, source in answers.items()}
        return {"answers": texts, "notices": hand_in.notices + left_out}

    def _work(self, answers: Answers) -> collect.Work:
        if answers != self._collected[0]:
            readable = self._recordings.readable
            texts = {name: answers.get(name, each.about.stub) for name, each in readable.items()}
            found = [
                sources.of_file(f"exercises/{name}.py", text.encode(errors="replace"))
                for name, text in texts.items()
            ]
            self._collected = answers, collect.collect(found, readable)
        return self._collected[1]

    def _is_stub(self, source: sources.Source) -> bool:
        name = collect.exercise_of(source, self._course.exercises)
        return bool(name and collect.is_stub(source, self._recordings[name]))


def _obstacle(source: sources.Source) -> str:
    if source.path.endswith(".ipynb"):
        return "it is a notebook. Copy its code into the editor"
    return source.problem or ("" if source.text.strip() else "it is empty")


def _why_unused(source: sources.Source, answers: dict[str, sources.Source]) -> str:
    name = collect.exercise_of(source, answers)
    return f"{answers[name].path} is taken instead" if name else "it answers no exercise here"
