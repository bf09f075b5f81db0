"""The model-labelled answers in answers/: right ones in many styles, and wrong ones."""

import tomllib
from functools import cache
from typing import NamedTuple

from nnkata.answers import sources
from nnkata.answers.loader import SourceLoader
from nnkata.answers.local import LocalAnswers
from nnkata.course import manifest
from nnkata.course.recording import Recordings
from nnkata.judge.trial import Trial
from references import ROOT

COURSE = manifest.load(ROOT)
RECORDINGS = Recordings(COURSE.exercises)
SOLUTIONS = sources.read(ROOT / "solutions")


class Labelled(NamedTuple):
    exercise: str
    id: str
    verdict: str
    note: str
    code: str

    @property
    def name(self):
        return f"{self.exercise} {self.id}"

    @property
    def sources(self):
        """The solutions, with this answer in place of its own."""
        return SOLUTIONS | {
            self.exercise: sources.Source(f"{self.exercise}.py", self.code.encode())
        }

    def trial(self, exercise=None):
        answers = LocalAnswers(SourceLoader(self.sources))
        return Trial(RECORDINGS[exercise or self.exercise], answers)


@cache
def answers():
    return [
        Labelled(path.stem, **answer)
        for path in sorted((ROOT / "selftests/answers").glob("*.toml"))
        for answer in tomllib.loads(path.read_text(encoding="utf-8"))["answer"]
    ]


def write_class(folder):
    """One submission for each answer, with the solutions that it imports."""
    for answer in answers():
        (folder / answer.name).mkdir(parents=True)
        for module in sources.needed_by(answer.exercise, answer.sources):
            (folder / answer.name / f"{module}.py").write_bytes(answer.sources[module].data)


def misgraded(results):
    """The answers of that class whose status in grades.json belies their label."""
    return [
        answer.name
        for answer in answers()
        if results["submissions"][answer.name]["exercises"][answer.exercise]["status"]
        != {"right": "passed", "wrong": "failed"}[answer.verdict]
    ]
