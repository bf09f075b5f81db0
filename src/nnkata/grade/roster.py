"""Who handed in what: splitting a folder or a download into one submission for each learner."""

import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path, PurePosixPath

from nnkata.course import manifest
from nnkata.errors import KataError
from nnkata.grade import archives, platforms
from nnkata.grade.submission import NOT_ANSWERS, File, Submission, exercise_of, visible


@dataclass
class Roster:
    submissions: list[Submission] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


def read(path: Path, names: Collection[str], staging: Path, out: Path) -> Roster:
    roster = _Reader(names, staging, out).read(path.resolve())
    if not roster.submissions:
        raise KataError(" ".join([f"{path} holds no submission.", *roster.notices]))
    return roster


class _Reader:
    def __init__(self, names: Collection[str], staging: Path, out: Path) -> None:
        self.names, self.staging, self.out = names, staging, out
        self.roster = Roster()

    def read(self, path: Path) -> Roster:
        name = _plain(path.stem if path.is_file() else path.name)
        if archives.is_zip(path):
            path = self._unpacked(path)
        elif path.is_file() and path.suffix.lower() != ".py":
            raise KataError(f"{path.name} is neither a folder nor a zip file.")
        if path.is_file() or self._is_one_learner(path):
            self.roster.submissions.append(Submission.of(name, path))
        else:
            self._read_class(self._unwrapped(path) or path)
        return self.roster

    def _unpacked(self, path: Path) -> Path:
        return archives.unpack(path, self.staging, archives.CLASS_LIMIT, self.roster.notices)

    def _children(self, folder: Path) -> list[Path]:
        return [path for path in visible(folder) if path != self.out]

    def _own_answers(self, folder: Path) -> int:
        places = [folder, *(p for p in self._children(folder) if p.name.lower() == "exercises")]
        return sum(
            path.is_file() and exercise_of(path.name, self.names) is not None
            for place in places
            if place.is_dir()
            for path in visible(place)
        )

    def _holders(self, folder: Path) -> Iterator[Path]:
        """The children that could each be a learner's work."""
        labels = _labels(folder)
        for child in self._children(folder):
            if child.name.lower() in NOT_ANSWERS | {"exercises"} or child.is_symlink():
                continue
            found = (exercise_of(path.name, self.names) for path in child.rglob("*.[pP][yY]"))
            if child in labels or archives.is_zip(child) or (child.is_dir() and any(found)):
                yield child

    def _is_one_learner(self, folder: Path) -> bool:
        own = self._own_answers(folder)
        if own and ((folder / ".git").exists() or manifest.root_of(folder) == folder):
            return True
        return len(list(islice(self._holders(folder), 2))) < min(own, 2)

    def _parts(self, folder: Path) -> list[Path]:
        """The children that are not mere loose files."""
        labelled = _labels(folder)
        return [
            p for p in self._children(folder) if p.is_dir() or archives.is_zip(p) or p in labelled
        ]

    def _unwrapped(self, folder: Path) -> Path | None:
        """The class, if it lies inside a lone folder, as it does when a folder is zipped."""
        inside = self._parts(folder)
        if len(inside) != 1 or not inside[0].is_dir() or inside[0].is_symlink():
            return None
        [inner] = inside
        if _labels(folder) or self._is_one_learner(inner):
            return None
        parts = [path for path in self._parts(inner) if path.name.lower() not in NOT_ANSWERS]
        return inner if len(parts) > 1 or _labels(inner) else self._unwrapped(inner)

    def _read_class(self, folder: Path) -> None:
        by_name: dict[str, Submission] = {}
        labels = _labels(folder)
        hidden = [p for p in sorted(folder.glob(".*")) if p.is_dir() and self._own_answers(p)]
        for path in self._children(folder) + hidden:
            if path.is_symlink():
                self.roster.notices.append(f"{_plain(path.name)} is a link, and is not followed.")
            elif label := labels.get(path):
                submission = by_name.setdefault(
                    label.who, Submission(label.who, [], label.canvas_id)
                )
                submission.parts.append(File(PurePosixPath(label.file), path, label.upload))
                if label.late and not submission.notices:
                    submission.notices.append("Canvas marks this submission as late.")
            elif path.is_dir() or archives.is_zip(path):
                name = _plain(path.stem if path.is_file() else path.name)
                notices = []
                while name in by_name:
                    notices = [f"Another submission is called {name}. Both are graded."]
                    name = _plain(path.name) if name != _plain(path.name) else f"{name} (again)"
                by_name[name] = Submission.of(name, path, notices)
            else:
                self.roster.notices.append(
                    f"{_plain(path.name)} is not graded: it is in nobody's folder or zip, and is "
                    "not named as Canvas or Moodle would."
                )
        self.roster.submissions += by_name.values()


def _labels(folder: Path) -> dict[Path, platforms.Label]:
    paths = {_plain(path.name): path for path in visible(folder)}
    return {paths[name]: label for name, label in platforms.labels(paths).items()}


def _plain(name: str) -> str:
    """One spelling for an accent, and none that cannot be written."""
    return unicodedata.normalize("NFC", name.encode(errors="backslashreplace").decode())
