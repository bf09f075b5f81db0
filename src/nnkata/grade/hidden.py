"""Hidden cases: drawn once from a seed, answered once by TensorFlow, and kept with the results."""

import gzip
import json
import secrets
from contextlib import suppress
from pathlib import Path

from nnkata import files
from nnkata.course import cases, recording
from nnkata.course.cases import RecordedCheck
from nnkata.course.recording import Recording

CASES = 20  # a check


def choose_seed(out: Path) -> int:
    """That of the grades already in `out`, so that a regrade meets the same cases."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        return int(json.loads((out / "grades.json").read_bytes())["seed"])
    drawn = [path for path in (out / "hidden").glob("*") if path.name.isdecimal()]
    return int(max(drawn, key=lambda p: p.stat().st_mtime).name) if drawn else secrets.randbits(31)


def ensure(folder: Path, public: Recording, seed: int) -> None:
    """Draw an exercise's cases, unless those of its present checks are there already."""
    path = _path(folder, public)
    if path.exists():
        header = json.loads(recording.read_line(path.read_bytes(), 0, path))
        recording.refuse_other_format(header["format"], path)
        if header["checks_digest"] == public.about.checks_digest:
            return
        files.back_up(path, folder / "replaced")
    from nnkata.course import checks, drawing

    drawn = drawing.draw(checks.read(public.exercise.check_file), f"hidden {seed}", CASES)
    header = {"format": recording.FORMAT, "checks_digest": public.about.checks_digest}
    text = json.dumps(header).encode() + b"\n" + cases.encode(drawn)
    files.write(path, gzip.compress(text, compresslevel=1))


def load(folder: Path, public: Recording) -> list[RecordedCheck]:
    path = _path(folder, public)
    return cases.decode(recording.read_line(path.read_bytes(), 1, path))


def _path(folder: Path, public: Recording) -> Path:
    return folder / public.exercise.recording_file.name
