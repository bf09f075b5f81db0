"""A text to learn from, as one token for each character: Shakespeare's, or the learner's own."""

import gzip
import textwrap
import unicodedata
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from nnkata import files
from nnkata.errors import KataError
from nnkata.render.report import printable

SHAKESPEARE = Path(__file__).resolve().parent.parent / "data" / "shakespeare.txt.gz"
MOST_BYTES = 20_000_000


@dataclass(frozen=True)
class Corpus:
    alphabet: str  # a token is a position in this
    train: np.ndarray
    validation: np.ndarray  # the last tenth
    context: int

    def draw(self, count: int, rng: np.random.Generator) -> np.ndarray:
        """Windows from anywhere in the training text. Each is a context, and one token more."""
        starts = rng.integers(len(self.train) - self.context, size=(count, 1))
        return self.train[starts + np.arange(self.context + 1)]

    def held_out(self, count: int) -> list[np.ndarray]:
        """Batches of such windows, in which each token of the last tenth is a label once."""
        tokens, size = np.append(self.train[-1], self.validation), self.context
        *whole, last = (tokens[i : i + size + 1] for i in range(0, len(self.validation), size))
        return [*(np.array(whole[i : i + count]) for i in range(0, len(whole), count)), last[None]]

    def show(self, tokens: list[int]) -> None:
        text = printable("".join(self.alphabet[token] for token in tokens))
        for line in text.strip().splitlines():
            print(textwrap.fill(line, 80, initial_indent="    ", subsequent_indent="    "))
        print(flush=True)


def load(path: Path | None, context: int) -> Corpus:
    """Read the text, and say what it holds."""
    if path and path.stat().st_size > MOST_BYTES:
        raise KataError(f"{path} is over {MOST_BYTES // 10**6} MB. Give a part of it.")
    text = files.read_text(path) if path else gzip.decompress(SHAKESPEARE.read_bytes()).decode()
    text = unicodedata.normalize("NFC", text)  # an accent is one character, however it was saved
    if len(text) < (least := 10 * context):
        raise KataError(f"{path} has {len(text):,} characters. It needs at least {least:,}.")
    codes, tokens = np.unique(np.frombuffer(text.encode("utf-32-le"), "<u4"), return_inverse=True)
    name = printable(path.name) if path else "Tiny Shakespeare, compiled by Andrej Karpathy"
    print(f"{name}: {len(text):,} characters of {len(codes)} kinds")
    cut = len(text) * 9 // 10
    return Corpus("".join(map(chr, codes)), tokens[:cut], tokens[cut:], context)
