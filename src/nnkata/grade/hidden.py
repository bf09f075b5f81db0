"""Hidden cases: drawn once from a seed, answered once by TensorFlow, and kept with the results."""

import gzip
import json
import secrets
from collections.abc import Iterator
from pathlib import Path

from nnkata import files, plain
from nnkata.course import cases, recording
from nnkata.course.cases import RecordedCheck
from nnkata.course.manifest import Exercise
from nnkata.course.recording import Recording
from nnkata.errors import KataError
from nnkata.process import arguments

FORMAT = 1
CASES = 20  # a check


def choose_seed(folder: Path) -> int:
    """That of the cases that were drawn there last, if any were."""
    drawn = [each for each in folder.glob("*") if each.name.isdecimal()]
    return int(max(drawn, key=lambda p: p.stat().st_mtime).name) if drawn else secrets.randbits(31)


def path(folder: Path, exercise: Exercise) -> Path:
    return folder / exercise.recording_file.name


def is_drawn(folder: Path, public: Recording) -> bool:
    """Whether the cases of an exercise's present checks are there."""
    file = path(folder, public.exercise)
    if public.about.sealed and not file.exists():
        return True  # none can be, in a handout
    return file.exists() and _read(file)[0] == public.about.checks_digest


def draw(folder: Path, publics: list[Recording], seed: int) -> Iterator[Recording]:
    """Yields each once it is done."""
    if not publics:
        return
    paths = [each.exercise.check_file for each in publics]
    drawn = arguments.answered(paths, f"hidden {seed}", CASES)
    for public, checks in zip(publics, drawn, strict=True):
        header = {"format": FORMAT, "checks_digest": public.about.checks_digest}
        if (file := path(folder, public.exercise)).exists():
            files.back_up(file, folder / "replaced")
        files.write(file, gzip.compress(plain.line(header) + cases.encode(checks), compresslevel=1))
        yield public


def load(folder: Path, public: Recording) -> list[RecordedCheck]:
    file = path(folder, public.exercise)
    return cases.decode(_read(file)[1]) if file.exists() or not public.about.sealed else []


def _read(file: Path) -> tuple[str, bytes]:
    """The digest of the checks that the cases were drawn from, and the cases."""
    data = file.read_bytes()
    try:
        first, _, rest = gzip.decompress(data).partition(b"\n")
        header = json.loads(first)
        files.refuse_newer(header["format"], FORMAT, file)
        return header["checks_digest"], rest
    except recording.DAMAGE:
        raise KataError(
            f"{files.shown(file)} is damaged. Restore it, or delete it to have it drawn again."
        ) from None
