"""The model-labelled answers in answers/: right ones in many styles, and wrong ones."""

import tomllib
from functools import cache
from typing import NamedTuple

from nnkata.course import imports, manifest
from nnkata.course.recording import Recordings
from nnkata.judge.judge import Judge
from nnkata.run import collect, sources
from references import ROOT

COURSE = manifest.load(ROOT)
RECORDINGS = Recordings(COURSE.exercises)
SOLUTIONS = {path.stem: path.read_bytes() for path in (ROOT / "solutions").glob("*.py")}


class Labelled(NamedTuple):
    exercise: str
    id: str
    verdict: str
    note: str
    code: str
    loops: bool = False
    mistakes: int = 1

    @property
    def name(self):
        return f"{self.exercise} {self.id}"

    def files(self, exercise=None):
        """The solutions that an exercise needs, with this answer in place of its own."""
        every = SOLUTIONS | {self.exercise: self.code.encode()}
        return {f"{n}.py": every[n] for n in imports.closure(exercise or self.exercise, every)}

    def judge(self, exercise=None):
        found = [sources.of_file(*each) for each in self.files(exercise).items()]
        work = collect.collect(found, RECORDINGS.readable)
        return Judge(RECORDINGS, work, COURSE.exercises)

    def judged(self, exercise=None, fresh=None):
        return self.judge(exercise).verdict(exercise or self.exercise, fresh=fresh)

    def located(self):
        judge = self.judge()
        return judge.located(judge.verdict(self.exercise))


@cache
def answers(folder=""):
    return [
        Labelled(path.stem, **answer)
        for path in sorted((ROOT / "selftests/answers" / folder).glob("*.toml"))
        for answer in tomllib.loads(path.read_text(encoding="utf-8"))["answer"]
    ]


def replace_solutions(folder, which):
    """Each by the first, or another, of its right answers.

    Not softmax: one of those fails on the minus infinity that others, beyond its lesson, give it.
    """
    for path in [each for each in folder.glob("*.py") if each.stem != "softmax"]:
        right = [
            each for each in answers() if (each.exercise, each.verdict) == (path.stem, "right")
        ]
        path.write_text(right[which].code, encoding="utf-8")


def write_class(folder, chosen):
    """One submission for each answer, with the solutions that it imports."""
    for answer in chosen:
        (folder / answer.name).mkdir(parents=True)
        for name, data in answer.files().items():
            (folder / answer.name / name).write_bytes(data)


def misgraded(results, chosen):
    """The answers of that class whose status in grades.json belies their label."""
    return [
        answer.name
        for answer in chosen
        if results["submissions"][answer.name]["exercises"][answer.exercise]["status"]
        != {"right": "passed", "wrong": "failed"}[answer.verdict]
    ]
