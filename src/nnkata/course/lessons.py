"""Which version of each lesson a learner has met, so that they hear once of a change."""

from collections.abc import Mapping
from pathlib import Path

from nnkata import files
from nnkata.course import notes


def seen(root: Path) -> dict[str, str]:
    """A digest of each exercise's stub."""
    return dict(notes.read(notes.path(root, "lessons-seen")).get("stubs", {}))


def remember(root: Path, digests: Mapping[str, str]) -> None:
    if (before := seen(root)) != (after := before | dict(digests)):
        notes.update(notes.path(root, "lessons-seen"), stubs=after)


def digest(stub: str) -> str:
    return files.digest(stub.encode())


def before_replacing(root: Path, name: str, old_stub: str) -> None:
    """An answer that `kata` has never seen was still begun on the old lesson."""
    if name not in seen(root):
        remember(root, {name: digest(old_stub)})
