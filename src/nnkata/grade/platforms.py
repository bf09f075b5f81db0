"""What the file names in a download from Canvas or Moodle say."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

_MOODLE = re.compile(r"(?P<who>.+?_\d+)_assignsubmission_(?:file|onlinetext)_?(?P<file>.*)")
_ANONYMOUS = re.compile(
    r"(?P<late>LATE_)?(?P<who>anon_[^_]+)_(?:(?P<upload>\d+)_)?(?P<file>.+\..+)"
)
# A group's name may end in a small number, so an id of three digits or more is looked for first.
_CANVAS = [
    re.compile(rf"(?P<name>\w*?)(?P<late>_LATE)?_(?P<user>[1-9]{digits})_{rest}")
    for rest in (
        r"(?P<upload>[1-9]\d*)_(?P<file>.+\..+)",
        r"(?P<upload>)(?P<file>(?:text|link)\.html)",
    )
    for digits in (r"\d{2,}", r"\d*")
]


@dataclass(frozen=True)
class Label:
    who: str
    file: str  # as the learner named it
    canvas_id: str = ""
    upload: int = 0  # higher is later
    late: bool = False


def labels(names: Iterable[str]) -> dict[str, Label]:
    """By name, for those of one folder's entries that a platform has named."""
    found = {name: label for name in names if (label := _label(name))}
    canvas = [label for label in found.values() if label.canvas_id]
    uploads = [label.upload for label in canvas if label.upload]
    people = {label.who for label in canvas}
    # Names such as hw_1_2027_ann.zip only look like Canvas's, whose ids are never shared.
    if len(set(uploads)) < len(uploads) or len({each.canvas_id for each in canvas}) < len(people):
        return {name: label for name, label in found.items() if not label.canvas_id}
    return found


def _label(name: str) -> Label | None:
    if moodle := _MOODLE.fullmatch(name):
        return Label(moodle["who"], moodle["file"])
    if found := _ANONYMOUS.fullmatch(name):
        return Label(
            found["who"], found["file"], "", int(found["upload"] or 0), bool(found["late"])
        )
    for pattern in _CANVAS:
        if found := pattern.fullmatch(name):
            who, upload = f"{found['name']}_{found['user']}", int(found["upload"] or 0)
            return Label(who, found["file"], found["user"], upload, bool(found["late"]))
    return None
