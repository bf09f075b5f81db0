"""What the file names in a download from Canvas or Moodle say."""

import math
import re
import statistics
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

_MOODLE = re.compile(r"(?P<who>.+?)_assignsubmission_(?:file|onlinetext)_?(?P<file>.*)")
_ANONYMOUS = re.compile(
    r"(?P<late>LATE_)?(?P<who>anon_[^_]+)_(?:(?P<upload>\d+)_)?(?P<file>.+\..+)"
)
_AFTER_THE_NAME = re.compile(
    r"(?P<late>_LATE)?_(?P<user>[1-9]\d*)_"
    r"(?:(?P<upload>[1-9]\d*)_(?P<file>.+\..+)|(?P<entry>text|link)\.html)"
)
_DATE = re.compile(r"20\d\d[01]\d[0-3]\d")
_LATE = "Canvas marks this submission as late."


class Address(NamedTuple):
    """What a platform needs, to give marks and feedback to the right learner."""

    canvas_id: str = ""
    anonymous_id: str = ""
    attachment: int = 0  # the id of one of their files on Canvas; higher is later
    attachment_name: str = ""
    moodle_id: str = ""
    moodle_folder: str = ""

    @property
    def id(self) -> str:
        return self.canvas_id or self.anonymous_id or self.moodle_id

    def better(self, other: "Address") -> "Address":
        """Of one learner's two: the one whose file a report can best pass for."""
        kinds = [".zip", ".ipynb", ".py", ".txt"]
        return max(
            (self, other),
            key=lambda each: (
                bool(each.attachment),
                [each.attachment_name.lower().endswith(kind) for kind in reversed(kinds)],
                each.attachment,
                "_file" in each.moodle_folder,
            ),
        )


@dataclass(frozen=True)
class Label:
    who: str
    file: str  # as the learner named it
    address: Address
    notices: tuple[str, ...] = ()

    @property
    def canvas_id(self) -> str:
        return self.address.canvas_id

    @property
    def upload(self) -> int:
        return self.address.attachment


def labels(names: Iterable[str]) -> dict[str, Label]:
    """By name, for those of one folder's entries that a platform has named."""
    readings = {name: each for name in names if (each := _readings(name))}
    sure = [each[0].upload for each in readings.values() if len(each) == 1 and each[0].upload]
    found = {name: _likeliest(each, sure) for name, each in readings.items()}
    canvas = [label for label in found.values() if label.canvas_id]
    # Names such as hw_1_2027_ann.zip only look like Canvas's. There an id has one name, and an
    # attachment one file, even where a group shares it.
    people = {(each.canvas_id, each.who) for each in canvas}
    uploads = {(each.upload, each.file) for each in canvas if each.upload}
    if len(dict(people)) < len(people) or len(dict(uploads)) < len(uploads):
        return {name: label for name, label in found.items() if not label.canvas_id}
    return found


def _readings(name: str) -> list[Label]:
    """Several, where a group's name ends in a number or a file's name begins with one."""
    if moodle := _MOODLE.fullmatch(name):
        number = re.search(r"_(\d+)$", moodle["who"])
        folder = name[: moodle.start("file")].removesuffix("_" * bool(moodle["file"]))
        address = Address(moodle_id=number[1] if number else "", moodle_folder=folder)
        return [Label(moodle["who"], moodle["file"], address)]
    if found := _ANONYMOUS.fullmatch(name):
        late = (_LATE,) * bool(found["late"])
        anonymous, upload = found["who"].removeprefix("anon_"), int(found["upload"] or 0)
        return [
            Label(found["who"], found["file"], Address("", anonymous, upload, found["file"]), late)
        ]
    readings = []
    for start in [each.start() for each in re.finditer("_", name)]:
        found = _AFTER_THE_NAME.fullmatch(name, start)
        if found and not re.search(r"[\s.]", name[:start]):
            file, upload = found["file"] or f"{found['entry']}.html", int(found["upload"] or 0)
            who, late = f"{name[:start]}_{found['user']}", (_LATE,) * bool(found["late"])
            readings.append(Label(who, file, Address(found["user"], "", upload, file), late))
            if late:
                return readings[-1:]
    return readings


def _likeliest(readings: list[Label], sure_uploads: list[int]) -> Label:
    """One assignment's attachment ids lie close together, and a site has more files than users."""
    if len(readings) == 1:
        return readings[0]
    if sure_uploads:
        usual = statistics.median(sure_uploads)
        best = min(readings, key=lambda each: abs(math.log((each.upload or 1) / usual)))
    else:
        best = max(
            readings, key=lambda each: 0 if _DATE.fullmatch(str(each.upload)) else each.upload
        )
    doubt = f"Its file name has several readings. The Canvas id is taken to be {best.canvas_id}."
    return replace(best, notices=(*best.notices, doubt))
