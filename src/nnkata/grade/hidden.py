"""Hidden cases: drawn once from a seed, answered once by TensorFlow, and kept with the results."""

import gzip
import json
import secrets
from pathlib import Path

from nnkata import files
from nnkata.course import cases, recording
from nnkata.course.cases import RecordedCheck
from nnkata.course.recording import Recording
from nnkata.errors import KataError

FORMAT = 1
CASES = 20  # a check


def choose_seed(folder: Path) -> int:
    """That of the cases that were drawn there last, if any were."""
    drawn = [path for path in folder.glob("*") if path.name.isdecimal()]
    return int(max(drawn, key=lambda p: p.stat().st_mtime).name) if drawn else secrets.randbits(31)


def ensure(folder: Path, public: Recording, seed: int) -> None:
    """Draw an exercise's cases, unless those of its present checks are there already."""
    path = _path(folder, public)
    if path.exists():
        if _read(path)[0] == public.about.checks_digest:
            return
        files.back_up(path, folder / "replaced")
    from nnkata.course import checks, drawing

    drawn = drawing.draw(checks.read(public.exercise.check_file), f"hidden {seed}", CASES)
    header = {"format": FORMAT, "checks_digest": public.about.checks_digest}
    text = json.dumps(header).encode() + b"\n" + cases.encode(drawn)
    files.write(path, gzip.compress(text, compresslevel=1))


def load(folder: Path, public: Recording) -> list[RecordedCheck]:
    return cases.decode(_read(_path(folder, public))[1])


def _read(path: Path) -> tuple[str, bytes]:
    """The digest of the checks that the cases were drawn from, and the cases."""
    data = path.read_bytes()
    try:
        first, _, rest = gzip.decompress(data).partition(b"\n")
        header = json.loads(first)
        files.refuse_newer(header["format"], FORMAT, path)
        return header["checks_digest"], rest
    except recording.DAMAGE:
        raise KataError(
            f"{files.shown(path)} is damaged. Restore it, or delete it to have it drawn again."
        ) from None


def _path(folder: Path, public: Recording) -> Path:
    return folder / public.exercise.recording_file.name
