"""Which version of each lesson a learner has met, so that they hear once of a change."""

import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from nnkata import files

FORMAT = 1


def seen(root: Path) -> dict[str, str]:
    """A digest of each exercise's stub."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        stored = json.loads(_path(root).read_bytes())
        return dict(stored["stubs"]) if stored["format"] == FORMAT else {}
    return {}


def remember(root: Path, digests: Mapping[str, str]) -> None:
    if (before := seen(root)) != (after := before | dict(digests)):
        with suppress(OSError):  # a read-only course can still be checked
            files.write(_path(root), json.dumps({"format": FORMAT, "stubs": after}).encode())


def digest(stub: str) -> str:
    return files.digest(stub.encode())


def before_replacing(root: Path, name: str, old_stub: str) -> None:
    """An answer that `kata` has never seen was still begun on the old lesson."""
    if name not in seen(root):
        remember(root, {name: digest(old_stub)})


def _path(root: Path) -> Path:
    return root / ".kata" / "lessons-seen.json"
