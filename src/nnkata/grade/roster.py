"""Who handed in what: splitting a folder or a download into one submission for each learner."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from nnkata.course import manifest
from nnkata.errors import KataError
from nnkata.grade import archives
from nnkata.grade.submission import NOT_ANSWERS, Submission, exercise_of, visible

_MOODLE = re.compile(r"(?P<who>.+?_\d+)_assignsubmission_(?:file|onlinetext)_?(?P<file>.*)")
_CANVAS_ANONYMOUS = re.compile(r"(?:LATE_)?(?P<who>anon_[^_]+)_(?:\d+_)?(?P<file>.+)")
_CANVAS_ENTRY = re.compile(r"(?P<name>.*)_(?P<user>\d+)_(?P<file>(?:text|link)\.html)")
_CANVAS_IDS = re.compile(r"(?=_(?P<user>\d+)_(?P<upload>\d+)_(?P<file>.+))")


@dataclass
class Roster:
    submissions: list[Submission] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Label:
    """What a learning platform's file name says."""

    who: str
    file: str
    canvas_id: str = ""
    late: bool = False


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
            self.roster.submissions.append(Submission(name, [(path, path.name * path.is_file())]))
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
        for child in self._children(folder):
            if child.name.lower() in NOT_ANSWERS | {"exercises"} or child.is_symlink():
                continue
            found = (exercise_of(path.name, self.names) for path in child.rglob("*.[pP][yY]"))
            if _label(child) or archives.is_zip(child) or (child.is_dir() and any(found)):
                yield child

    def _is_one_learner(self, folder: Path) -> bool:
        own = self._own_answers(folder)
        if own and ((folder / ".git").exists() or manifest.root_of(folder) == folder):
            return True
        return len(list(islice(self._holders(folder), 2))) < min(own, 2)

    def _unwrapped(self, folder: Path) -> Path | None:
        """The class, if it lies inside a lone folder, as it does when a folder is zipped."""
        inside = [path for path in self._children(folder) if path.is_dir() or _is_work(path)]
        if len(inside) != 1 or not inside[0].is_dir() or inside[0].is_symlink():
            return None
        [inner] = inside
        if _label(inner) or self._is_one_learner(inner):
            return None
        parts = [p for p in self._children(inner) if p.is_dir() or _is_work(p)]
        parts = [p for p in parts if p.name.lower() not in NOT_ANSWERS]
        is_class = len(parts) > 1 or any(map(_label, parts))
        return inner if is_class else self._unwrapped(inner)

    def _read_class(self, folder: Path) -> None:
        by_name: dict[str, Submission] = {}
        by_canvas_id: dict[str, str] = {}
        for path in self._children(folder):
            label = _label(path)
            if path.is_symlink():
                self.roster.notices.append(f"{_plain(path.name)} is a link, and is not followed.")
            elif label:
                who = (
                    by_canvas_id.setdefault(label.canvas_id, label.who)
                    if label.canvas_id
                    else label.who
                )
                submission = by_name.setdefault(who, Submission(who, [], label.canvas_id))
                submission.parts.append((path, label.file))
                if label.late and not submission.notices:
                    submission.notices.append("Canvas marks this submission as late.")
            elif path.is_dir() or archives.is_zip(path):
                name = _plain(path.stem if path.is_file() else path.name)
                notices = []
                while name in by_name:
                    notices = [f"Another submission is called {name}. Both are graded."]
                    name = _plain(path.name) if name != _plain(path.name) else f"{name} (again)"
                by_name[name] = Submission(name, [(path, "")], notices=notices)
            else:
                self.roster.notices.append(
                    f"{_plain(path.name)} is not graded: it is in nobody's folder or zip, and is "
                    "not named as Canvas or Moodle would."
                )
        self.roster.submissions += by_name.values()


def _is_work(path: Path) -> bool:
    return archives.is_zip(path) or _label(path) is not None


def _plain(name: str) -> str:
    """One spelling for an accent, and none that cannot be written."""
    return unicodedata.normalize("NFC", name.encode(errors="backslashreplace").decode())


def _label(path: Path) -> _Label | None:
    name = _plain(path.name)
    if moodle := _MOODLE.fullmatch(name):
        return _Label(moodle["who"], moodle["file"])
    if path.is_dir():
        return None
    if anonymous := _CANVAS_ANONYMOUS.fullmatch(name):
        return _Label(anonymous["who"], anonymous["file"], late=name.startswith("LATE_"))
    if entry := _CANVAS_ENTRY.fullmatch(name):
        person, ids = entry["name"], entry
    else:
        # A name or a file name may hold numbers too, but Canvas's two are the longest pair.
        pairs = list(_CANVAS_IDS.finditer(name))
        if not pairs:
            return None
        ids = max(pairs, key=lambda pair: min(len(pair["user"]), len(pair["upload"])))
        person = name[: ids.start()]
    who = f"{person.removesuffix('_LATE')}_{ids['user']}"
    return _Label(who, ids["file"], ids["user"], late=person.endswith("_LATE"))
