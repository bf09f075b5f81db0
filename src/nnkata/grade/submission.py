"""One learner's submission, and which of its files answers which exercise."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from nnkata.answers.sources import Source, Sources
from nnkata.course.recording import Recordings
from nnkata.errors import KataError
from nnkata.grade import archives, platforms

# The other folders of a checkout. Nothing in them is ever taken for an answer.
NOT_ANSWERS = {"solutions", "tests", "selftests", "labs", "nnkata", "backups", "benchmarks", "docs"}
_LITTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "node_modules", "site-packages"}
_COPY = re.compile(r"(?: ?\(\d+\)|[-_ ]\d+|-[0-9a-f-]{36}|[-_ ]+copy)+$")
_SEVERAL = " If those are different learners, grade this folder by itself, as a class."
_DEEPEST = 20
_MOST_HELPERS = 20


class File(NamedTuple):
    name: PurePosixPath  # within the submission
    path: Path
    upload: int = 0  # where a platform numbers its uploads, higher is later


@dataclass(frozen=True)
class Submission:
    name: str
    parts: list[File]  # files, folders or zips
    canvas_id: str = ""
    notices: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, name: str, path: Path, notices: Iterable[str] = ()) -> "Submission":
        """A submission that is one folder or one file."""
        inside = PurePosixPath(path.name if path.is_file() else "")
        return cls(name, [File(inside, path)], notices=list(notices))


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
        file for part in submission.parts for file in _walk(part, staging, notices, zips_left=2)
    ]
    candidates: dict[str | None, list[File]] = {}
    for file in found:
        candidates.setdefault(exercise_of(file.name.name, recordings.exercises), []).append(file)
    others = candidates.pop(None, [])
    sources: Sources = {}
    for name, files in candidates.items():
        if name and (source := _choose(name, files, recordings, notices)):
            sources[name] = source
    _add_helpers(sources, others, recordings.exercises, notices)
    if not candidates:
        seen = ", ".join(str(file.name) for file in others[:5])
        notices.append(
            f"No file is named after an exercise. Handed in: {seen}."
            if seen
            else "No file could be used. Those in solutions/ and tests/ never are."
        )
    if platforms.labels(part for file in found for part in file.name.parts):
        notices.append("This seems to hold a Canvas or Moodle download. Grade that by itself.")
    return sources, notices


def _walk(file: File, staging: Path, notices: list[str], zips_left: int) -> Iterator[File]:
    name, path, upload = file
    try:
        if path.is_symlink():
            notices.append(f"{name} is a link, and is not followed.")
        elif len(name.parts) > _DEEPEST or (archives.is_zip(path) and not zips_left):
            notices.append(f"{name} is nested too deeply, and is not opened.")
        elif archives.is_zip(path):
            folder = archives.unpack(path, staging, archives.LEARNER_LIMIT, notices)
            yield from _walk(File(name.parent, folder, upload), staging, notices, zips_left - 1)
        elif path.is_dir() and not (path / "pyvenv.cfg").exists():
            for child in visible(path):
                if not _is_rest_of_checkout(child):
                    yield from _walk(
                        File(name / child.name, child, upload), staging, notices, zips_left
                    )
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


def _contents(file: File, notices: list[str]) -> bytes | None:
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
    name: str, files: list[File], recordings: Recordings, notices: list[str]
) -> Source | None:
    """Prefer an answer to a stub, a later upload, exercises/, the top, a higher copy number."""

    def rank(file: File) -> tuple[bool, int, bool, int, int]:
        copy = _COPY.search(file.name.stem.lower())
        numbers = re.findall(r"\d+", copy[0]) if copy else ["0"]
        return (
            not recordings[name].is_stub(texts[file]),
            file.upload,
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
            + _SEVERAL
            * (len({file.name.parts[0] for file in texts if len(file.name.parts) > 1}) > 1)
        )
    return Source(str(best.name.with_name(f"{name}.py")), texts[best])


def _add_helpers(
    sources: Sources, others: list[File], names: Collection[str], notices: list[str]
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
            notices.append(f"{file.name} is not graded: no exercise here has that name.")
    if len(scripts) > _MOST_HELPERS:
        notices.append(f"{len(scripts) - _MOST_HELPERS} more Python files match no exercise.")
    for file in others:
        name = exercise_of(f"{file.name.name.partition('.')[0]}.py", names)
        if name and name not in sources and file not in scripts:
            notices.append(f"{file.name} is not graded: {name} must be handed in as {name}.py.")
