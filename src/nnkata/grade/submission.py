"""One learner's submission, and which of its files answers which exercise."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from nnkata.answers.sources import Source, Sources
from nnkata.course.recording import Recordings
from nnkata.errors import KataError
from nnkata.grade import archives

# The other folders of a checkout. Nothing in them is ever taken for an answer.
NOT_ANSWERS = {"solutions", "tests", "selftests", "labs", "nnkata", "backups", "benchmarks", "docs"}
_LITTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "node_modules", "site-packages"}
_COPY = re.compile(r"(?: ?\(\d+\)|[-_ ]\d+|-[0-9a-f-]{36}|[-_ ]+copy)+$")
_DEEPEST = 20
_MOST_HELPERS = 20


@dataclass(frozen=True)
class Submission:
    name: str
    parts: list[tuple[Path, str]]  # each file or folder, with the name that the learner gave it
    canvas_id: str = ""
    notices: list[str] = field(default_factory=list)


class _File(NamedTuple):
    name: PurePosixPath  # within the submission
    path: Path


def visible(folder: Path) -> list[Path]:
    return sorted(
        path
        for path in folder.iterdir()
        if not path.name.startswith(".") and path.name.lower() not in _LITTER
    )


def exercise_of(file_name: str, names: Collection[str]) -> str | None:
    """The exercise that a file is named after, even as `Softmax (2).py` or `softmax-1.py`."""
    stem, _, suffix = file_name.lower().rpartition(".")
    for spelling in (stem, _COPY.sub("", stem)) if suffix == "py" else ():
        if (name := re.sub(r"[- ]", "_", spelling.strip())) in names:
            return name
    return None


def read(
    submission: Submission, recordings: Recordings, staging: Path
) -> tuple[Sources, list[str]]:
    """The learner's answers and helpers, and a notice for each thing that is unclear or unused."""
    notices = list(submission.notices)
    found = [
        file
        for path, name in submission.parts
        for file in _walk(_File(PurePosixPath(name), path), staging, notices, zips_left=2)
    ]
    candidates: dict[str | None, list[_File]] = {}
    for file in found:
        candidates.setdefault(exercise_of(file.name.name, recordings.exercises), []).append(file)
    others = candidates.pop(None, [])
    sources: Sources = {}
    for name, files in candidates.items():
        if name and (source := _choose(name, files, recordings, notices)):
            sources[name] = source
    _add_helpers(sources, others, recordings.exercises, notices)
    if not candidates:
        handed_in = ", ".join(str(file.name) for file in others[:5]) or "nothing"
        notices.append(f"No file is named after an exercise. Handed in: {handed_in}.")
    return sources, notices


def _walk(file: _File, staging: Path, notices: list[str], zips_left: int) -> Iterator[_File]:
    name, path = file
    try:
        if path.is_symlink():
            notices.append(f"{name} is a link, and is not followed.")
        elif len(name.parts) > _DEEPEST or (archives.is_zip(path) and not zips_left):
            notices.append(f"{name} is nested too deeply, and is not opened.")
        elif archives.is_zip(path):
            folder = archives.unpack(path, staging, archives.LEARNER_LIMIT, notices)
            yield from _walk(_File(name.parent, folder), staging, notices, zips_left - 1)
        elif path.is_dir() and not (path / "pyvenv.cfg").exists():
            for child in visible(path):
                if not _is_rest_of_checkout(child):
                    yield from _walk(_File(name / child.name, child), staging, notices, zips_left)
        elif path.is_file():
            yield file
    except KataError as error:
        notices.append(str(error))
    except OSError as error:
        notices.append(f"{name} cannot be read: {error.strerror}.")


def _is_rest_of_checkout(path: Path) -> bool:
    """A learner's whole clone may well be called nnkata, or lie in a folder called labs."""
    name = path.name.lower()
    if name not in NOT_ANSWERS | {"src"} or not path.is_dir():
        return False
    in_checkout = any((path.parent / each).exists() for each in ("exercises", "pyproject.toml"))
    return in_checkout or name in ("solutions", "tests")


def _contents(file: _File, notices: list[str]) -> bytes | None:
    try:
        with file.path.open("rb") as opened:
            data = opened.read(archives.LARGEST_ANSWER + 1)
    except OSError as error:
        notices.append(f"{file.name} cannot be read: {error.strerror}.")
        return None
    if len(data) > archives.LARGEST_ANSWER:
        notices.append(f"{file.name} is refused: it is larger than 1 MB.")
        return None
    return data


def _choose(
    name: str, files: list[_File], recordings: Recordings, notices: list[str]
) -> Source | None:
    """Prefer an answer to a stub, then exercises/, then the top, then the highest copy number."""

    def rank(file: _File) -> tuple[bool, bool, int, int]:
        copy = _COPY.search(file.name.stem.lower())
        numbers = re.findall(r"\d+", copy[0]) if copy else ["0"]
        return (
            not recordings[name].is_stub(texts[file]),
            file.name.parent.name.lower() == "exercises",
            -len(file.name.parts),
            int(numbers[-1]) if len(numbers) == 1 else 99,
        )

    texts = {file: data for file in files if (data := _contents(file, notices)) is not None}
    if not texts:
        return None
    best = max(reversed(texts), key=rank) if len(texts) > 1 else next(iter(texts))
    rivals = [str(file.name) for file in texts if texts[file] != texts[best] and rank(file)[0]]
    if rivals:
        notices.append(
            f"{name} is ambiguous: {best.name} is graded, and not {' or '.join(rivals[:5])}."
        )
    return Source(str(best.name.with_name(f"{name}.py")), texts[best])


def _add_helpers(
    sources: Sources, others: list[_File], names: Collection[str], notices: list[str]
) -> None:
    """Another Python file beside the answers runs only if one of them imports it."""
    folders = {PurePosixPath(source.path).parent for source in sources.values()}
    scripts = [file for file in others if file.name.suffix.lower() == ".py"]
    scripts = [f for f in scripts if not re.match(r"test_|conftest|__init__", f.name.name)]
    for file in scripts[:_MOST_HELPERS]:
        module = (
            _COPY.sub("", file.name.stem) if not file.name.stem.isidentifier() else file.name.stem
        )
        named = any(module.encode() in source.data for source in sources.values())
        is_helper = named and file.name.parent in folders and module not in sources
        if is_helper and (data := _contents(file, notices)) is not None:
            sources[module] = Source(str(file.name), data)
        elif not is_helper:
            notices.append(f"{file.name} is not graded: no exercise has that name.")
    if len(scripts) > _MOST_HELPERS:
        notices.append(f"{len(scripts) - _MOST_HELPERS} more Python files match no exercise.")
    for file in others:
        name = exercise_of(f"{file.name.name.partition('.')[0]}.py", names)
        if name and name not in sources and file not in scripts:
            notices.append(f"{file.name} is not graded: {name} must be handed in as {name}.py.")
