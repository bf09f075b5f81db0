"""One learner's submission, and reading the code in it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from nnkata.errors import KataError
from nnkata.grade.intake import archives, platforms
from nnkata.grade.intake.platforms import Address
from nnkata.run import folders
from nnkata.run.folders import Entry
from nnkata.run.sources import MB, Source

MOST_CODE = 20 * MB
MOST_FILES = 2000  # of code
_ZIPS_DEEP = 3


class Part(NamedTuple):
    path: str  # within the submission
    entry: Entry  # a file, a folder or a zip
    upload: int = 0


@dataclass
class Submission:
    name: str
    parts: list[Part]
    address: Address = Address()  # noqa: RUF009
    notices: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, name: str, entry: Entry, notices: Iterable[str] = ()) -> "Submission":
        """A submission that is one folder or one file."""
        part = Part(entry.name if entry.kind == "file" else "", entry)
        return cls(name, [part], notices=list(notices))


@dataclass
class HandIn:
    """What has been read of a submission."""

    sources: list[Source] = field(default_factory=list)
    other_files: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    trouble: str = ""  # if this machine failed to read some of it


def read(submission: Submission) -> HandIn:
    reader = _Reader(HandIn(notices=list(submission.notices)))
    for part in submission.parts:
        reader.read(part, _ZIPS_DEEP)
    hand_in = reader.hand_in
    paths = [*(source.path for source in hand_in.sources), *hand_in.other_files]
    labels = platforms.labels(name for path in paths for name in path.split("/"))
    if len({label.who for label in labels.values()}) > 1:
        hand_in.notices.append("This seems to hold a Canvas or Moodle download. Grade that alone.")
    return hand_in


class _Reader:
    def __init__(self, hand_in: HandIn) -> None:
        self.hand_in = hand_in
        self._room = MOST_CODE

    def read(self, part: Part, zips_left: int) -> None:
        try:
            for path, entry in folders.walk(part.entry, part.path):
                self._take(Part(path, entry, part.upload), zips_left)
        except OSError as error:
            self._troubled(part, error)

    def _take(self, file: Part, zips_left: int) -> None:
        path, entry, upload = file
        hand_in = self.hand_in
        try:
            if entry.kind == "link":
                raise KataError(f"{path} is a link, and is not followed.")
            if entry.kind == "folder" or (archives.is_zip(entry) and not zips_left):
                raise KataError(f"{path} is nested too deeply, and is not opened.")
            if archives.is_zip(entry):
                inside = archives.opened(entry, archives.LEARNER_LIMIT, hand_in.notices)
                self.read(Part(path.rpartition("/")[0], inside, upload), zips_left - 1)
            elif not folders.is_code(entry):
                hand_in.other_files.append(path)
            elif self._room > 0:
                hand_in.sources.append(folders.source(path, entry)._replace(upload=upload))
                self._room -= max(len(hand_in.sources[-1].text), MOST_CODE // MOST_FILES)
                if self._room <= 0:
                    limit = f"{MOST_CODE // MB} MB of code, or {MOST_FILES:,} files of it"
                    raise KataError(f"Nothing after {path} is read: the limit is {limit}.")
        except KataError as error:
            hand_in.notices.append(str(error))
        except OSError as error:
            self._troubled(file, error)

    def _troubled(self, part: Part, error: OSError) -> None:
        self.hand_in.trouble = f"The grader could not read {part.path or 'it'}: {error.strerror}."
