"""Who handed in what: splitting a folder or a download into one submission for each learner."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from nnkata.course.recording import Recordings
from nnkata.errors import KataError
from nnkata.grade.intake import archives, platforms, submission
from nnkata.grade.intake.submission import Part, Submission
from nnkata.run import collect, folders
from nnkata.run.folders import DiskEntry, Entry

# A folder or a file whose name has only these words holds some of one learner's work.
_WORK_WORDS = """
    exercise exercises answer answers code src notebook notebooks nnkata kata project work my the
    homework hw assignment week lab part chapter task ex untitled main solution scratch misc
    old new older newer final draft backup backups copy of version v try attempt first second
    latest archive fixed updated revised before after original q question problem submit this
    colab local laptop desktop download downloads
"""


@dataclass
class Roster:
    submissions: list[Submission] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    is_class: bool = True


def read(path: Path, recordings: Recordings, out: Path) -> Roster:
    reader = _Reader(recordings, out)
    reader.read(DiskEntry(path.resolve()))
    if not reader.roster.submissions:
        raise KataError(" ".join([f"{path} holds no submission.", *reader.roster.notices]))
    return reader.roster


class _Reader:
    def __init__(self, recordings: Recordings, out: Path) -> None:
        self.roster = Roster()
        self._recordings, self._out = recordings, out
        names = [*recordings.exercises, *(each.chapter for each in recordings.exercises.values())]
        self._work_words = {*_WORK_WORDS.split(), *(w for name in names for w in _words(name))}
        self._by_name: dict[str, Submission] = {}

    def read(self, entry: Entry) -> None:
        if entry.kind == "file" and not (archives.is_zip(entry) or folders.is_code(entry)):
            raise KataError(f"{entry.name} is no folder, zip, notebook or Python file.")
        if labels := platforms.labels([entry.name]):
            self.roster.is_class = False
            self._add_labelled(entry, labels[entry.name])
        else:
            top = self._opened(entry, self.roster.notices)
            if top.kind == "file" or self._is_one_learner(top):
                self.roster.is_class = False
                self._add(_name(entry), top, notices=self.roster.notices)
            else:
                self._read_class(self._unwrapped(top) or top)
        self.roster.submissions = list(self._by_name.values())

    def _opened(self, entry: Entry, notices: list[str]) -> Entry:
        is_zip = archives.is_zip(entry)
        return archives.opened(entry, archives.CLASS_LIMIT, notices) if is_zip else entry

    def _inside(self, entry: Entry) -> Entry | None:
        """What cannot be opened is reported when its submission is read."""
        try:
            folder = self._opened(entry, [])
            return folder if folder.kind == "folder" and folder.children() else None
        except (KataError, OSError):
            return None

    def _children(self, folder: Entry) -> list[Entry]:
        """Without the grader's own results, and the folders that hold nothing else."""
        if isinstance(folder, DiskEntry) and folder.path == self._out:
            return [each for each in folders.visible(folder) if not _is_result(each.name)]
        return [each for each in folders.visible(folder) if not self._holds_only_results(each)]

    def _holds_only_results(self, entry: Entry) -> bool:
        if not isinstance(entry, DiskEntry) or entry.kind != "folder":
            return False
        if (entry.path / "grades.json").is_file():
            return all(_is_result(each.name) for each in folders.visible(entry))
        return self._out.is_relative_to(entry.path) and not self._children(entry)

    def _own_answers(self, folder: Entry) -> int:
        """How many files, at its top or in its exercises/, are named after an exercise."""
        children = self._children(folder)
        inner = [each for each in children if each.name.lower() == "exercises"]
        files = children + [f for each in inner if each.kind == "folder" for f in each.children()]
        return sum(self._is_named_answer(each) for each in files)

    def _is_named_answer(self, entry: Entry) -> bool:
        """adam.ipynb may be the work of somebody of that name."""
        names = self._recordings.readable.keys() & collect.spellings(_name(entry))
        if not (names and folders.is_code(entry)):
            return False
        return entry.name.lower().endswith(".py") or self._answered(entry) <= names

    def _people(self, folder: Entry) -> list[Entry]:
        """The children whose names could each be a learner's, and that could hold work."""
        return [
            each
            for each in self._children(folder)
            if (each.kind == "folder" or archives.is_zip(each) or folders.is_code(each))
            and each.name.lower() not in folders.REST_OF_CHECKOUT
            and not self._is_named_answer(each)
            and not self._is_named_as_work(each)
        ]

    def _is_named_as_work(self, entry: Entry) -> bool:
        words = _words(_name(entry))
        is_first_name = (
            entry.kind == "file" and len(words) == 1 and words[0] not in _WORK_WORDS.split()
        )
        return bool(words) and self._work_words.issuperset(words) and not is_first_name

    def _answered(self, entry: Entry) -> set[str]:
        found = submission.read(Submission.of("", entry)).sources
        work = collect.collect(found, self._recordings.readable)
        return work.answers.keys() - work.stubs

    def _compete(self, entries: list[Entry]) -> bool:
        """Whether two of them answer the same exercise, as the parts of one's work would not."""
        return len(entries) > 1 and self._overlap(_distinct(entries))

    def _overlap(self, entries: list[Entry]) -> bool:
        seen: set[str] = set()
        for entry in entries:
            if not seen.isdisjoint(answered := self._answered(entry)):
                return True
            seen |= answered
        return False

    def _is_one_learner(self, folder: Entry) -> bool:
        children, people = self._children(folder), self._people(folder)
        if _labels(folder):
            return False
        bundles = [each for each in people if not folders.is_code(each)]
        if own := self._own_answers(folder):
            if checkout := [each for each in children if each.name.lower() == "exercises"]:
                return bool(self._answered(checkout[0])) or not self._compete(bundles)
            holders = (each for each in bundles if self._answered(each))
            is_stray = own == 1 and self._compete(people)
            return not (is_stray or all(next(holders, None) for _ in range(min(own, 2))))
        if not people and len(children) > 1 and all(each.kind == "folder" for each in children):
            return not any(map(self._compete, [children, *map(self._people, children)]))
        loose = [each for each in children if folders.is_code(each)]
        if not any(map(self._answered, loose)) or any(map(self._answered, bundles)):
            return False
        return not self._compete(people)

    def _unwrapped(self, folder: Entry) -> Entry | None:
        """The class, if it lies inside a lone folder or zip, as it does when one is zipped."""
        inside = [c for c in self._children(folder) if c.kind == "folder" or archives.is_zip(c)]
        if len(inside) != 1 or _labels(folder) or not (inner := self._inside(inside[0])):
            return None
        if self._is_one_learner(inner):
            return None
        parts = [c for c in self._people(inner) if not folders.is_code(c) or self._answered(c)]
        return inner if len(parts) > 1 or _labels(inner) else self._unwrapped(inner)

    def _read_class(self, folder: Entry, prefix: str = "") -> None:
        labels, children = _labels(folder), self._children(folder)
        hidden = [c for c in folder.children() if c.name.startswith(".") and c.kind == "folder"]
        children += [each for each in hidden if self._own_answers(each)]
        sections = self._sections([each for each in children if each.name not in labels])
        for entry in children:
            if entry.kind == "link":
                self.roster.notices.append(f"{prefix}{entry.name} is a link, and is not followed.")
            elif entry.name in labels:
                self._add_labelled(entry, labels[entry.name])
            elif entry.name in sections and prefix.count("/") < folders.DEEPEST:
                is_by_exercise = _name(entry).lower() in self._recordings.exercises
                self._read_class(
                    sections[entry.name], prefix + f"{_name(entry)}/" * (not is_by_exercise)
                )
            elif entry.kind == "folder" or archives.is_zip(entry) or self._is_a_hand_in(entry):
                self._add(prefix + self._owner(entry), entry, prefix)
            else:
                self.roster.notices.append(
                    f"{prefix}{entry.name} is not graded: it is in nobody's folder or zip, and is "
                    "not named after a learner, or as Canvas or Moodle would."
                )

    def _owner(self, entry: Entry) -> str:
        """ann_softmax.py, if it answers that exercise alone, is some of ann's work."""
        answered = self._answered(entry) if folders.is_code(entry) else set()
        if len(answered) != 1:
            return _name(entry)
        return re.sub(rf"(?i)[-_ ]+{min(answered)}$|^{min(answered)}[-_ ]+", "", _name(entry))

    def _is_a_hand_in(self, entry: Entry) -> bool:
        if not folders.is_code(entry) or self._is_named_answer(entry):
            return False
        return entry.name.lower().endswith(".ipynb") or bool(self._answered(entry))

    def _sections(self, entries: list[Entry]) -> dict[str, Entry]:
        """Those that hold several learners. Where half of them do, so do all that could."""
        sure, possible = {}, {}
        flat: dict[str, Entry] = {}
        holders = [each for each in entries if each.kind == "folder" or archives.is_zip(each)]
        for entry in holders:
            if (inner := self._inside(entry)) is None:
                continue
            inner = self._unwrapped(inner) or inner
            people = self._people(inner)
            bundles = [each for each in people if not folders.is_code(each)]
            if _labels(inner) or (self._compete(bundles) and not self._is_one_learner(inner)):
                sure[entry.name] = inner
            elif bundles and not self._own_answers(inner):
                possible[entry.name] = inner
            elif people and len(people) == sum(map(folders.is_code, self._children(inner))):
                flat[entry.name] = inner
        # Loose files could as well be one learner's, unless every folder has only such files.
        if len(flat) == len(holders) > 1 and any(
            self._compete(self._people(f)) for f in flat.values()
        ):
            return flat
        return sure | possible if sure and 2 * len(sure) >= len(holders) else sure

    def _add(self, name: str, entry: Entry, section: str = "", notices: Iterable[str] = ()) -> None:
        notices, known = list(notices), self._by_name.get(name)
        parts = [*(part.entry for part in known.parts), entry] if known else []
        if known and all(map(folders.is_code, parts)) and not self._overlap(parts):
            known.parts.append(Part(f"{len(known.parts) + 1}/{entry.name}", entry))
            return
        if section:
            notices.append(f"{section} is taken for several learners' work, each with a row.")
        while name in self._by_name:
            notices.append(f"Another submission is called {name}. Both are graded.")
            name = section + entry.name if name != section + entry.name else f"{name} (again)"
        self._by_name[name] = Submission.of(name, entry, notices)

    def _add_labelled(self, entry: Entry, label: platforms.Label) -> None:
        handed_in = self._by_name.setdefault(label.who, Submission(label.who, [], label.address))
        handed_in.address = handed_in.address.better(label.address)
        path = label.file if entry.kind == "file" else ""
        handed_in.parts.append(Part(path, entry, label.upload))
        handed_in.notices.extend(each for each in label.notices if each not in handed_in.notices)


def _distinct(entries: list[Entry]) -> list[Entry]:
    """`hw.ipynb`, `hw.py`, `hw (1).ipynb` and `hw.zip` are one piece of work."""
    copy = re.compile(r"(?i) ?\(\d+\)$|[-_ ]+(copy ?\d*|checkpoint|old|new|final|backup|v\d+)$")
    return list({copy.sub("", _name(each)): each for each in entries}.values())


def _is_result(name: str) -> bool:
    return name in folders.RESULTS or name.endswith((".csv", ".json", ".md", ".xml"))


def _name(entry: Entry) -> str:
    return entry.name.rpartition(".")[0] if entry.kind == "file" else entry.name


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", name.lower())


def _labels(folder: Entry) -> dict[str, platforms.Label]:
    return platforms.labels(each.name for each in folders.visible(folder))
