"""The model-labelled answers in answers/: right ones in many styles, and wrong ones."""

import tomllib
from pathlib import Path
from typing import NamedTuple

from nnkata.answers import sources
from references import ROOT


class Labelled(NamedTuple):
    exercise: str
    id: str
    verdict: str
    note: str
    code: str


def answers():
    return [
        Labelled(path.stem, **answer)
        for path in sorted((Path(__file__).parent / "answers").glob("*.toml"))
        for answer in tomllib.loads(path.read_text(encoding="utf-8"))["answer"]
    ]


def write_class(folder, answers):
    """One submission for each answer, by name, with the solutions that it imports."""
    solutions = sources.read(ROOT / "solutions")
    for name, answer in answers.items():
        own = solutions | {answer.exercise: sources.Source("", answer.code.encode())}
        (folder / name).mkdir(parents=True)
        for module in sources.needed_by(answer.exercise, own):
            (folder / name / f"{module}.py").write_bytes(own[module].data)
