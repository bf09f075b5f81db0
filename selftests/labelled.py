"""The model-labelled answers in answers/: right ones in many styles, and wrong ones."""

import tomllib
from pathlib import Path
from typing import NamedTuple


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
