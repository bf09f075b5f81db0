"""Which files of a folder are a learner's code. The folder may be on a disk or in a zip."""

from __future__ import annotations

import os
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, Protocol

from nnkata.run import sources
from nnkata.run.sources import Source

# The other folders of a checkout. Nothing in them is ever taken for an answer.
REST_OF_CHECKOUT = {
    *("solutions", "tests", "selftests", "labs", "src", "nnkata", "backups", "benchmarks", "docs")
}
RESULTS = {"feedback", "feedback.zip", "hidden", "earlier", "work"}  # beside a grades.json
_LITTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "node_modules", "site-packages"}
DEEPEST = 20

Kind = Literal["file", "folder", "link"]


class Entry(Protocol):
    name: str
    kind: Kind

    def children(self) -> list[Entry]: ...

    def read(self, most: int) -> bytes: ...


class DiskEntry:
    def __init__(self, path: Path, kind: Kind | None = None, follow_links: bool = False) -> None:
        self.path = path
        self.name = writable(path.name)
        self.kind: Kind = kind or ("folder" if path.is_dir() else "file")
        self._follow_links = follow_links

    def children(self) -> list[Entry]:
        with os.scandir(self.path) as found:
            return [
                DiskEntry(self.path / each.name, kind, self._follow_links)
                for each in found
                if (kind := self._kind(each))
            ]

    def read(self, most: int) -> bytes:
        with self.path.open("rb") as file:
            return file.read(min(most, os.fstat(file.fileno()).st_size))

    def _kind(self, found: os.DirEntry[str]) -> Kind | None:
        if found.is_symlink() and not self._follow_links:
            return "link"
        return "folder" if found.is_dir() else "file" if found.is_file() else None


def writable(name: str) -> str:
    """One spelling for an accent, and none that cannot be written as UTF-8."""
    return unicodedata.normalize("NFC", name.encode(errors="backslashreplace").decode())


def visible(folder: Entry) -> list[Entry]:
    """Without what editors, systems, environments and the grader leave lying about."""
    children = sorted(folder.children(), key=lambda child: child.name)
    names = {child.name for child in children}
    if "pyvenv.cfg" in names or "conda-meta" in names:
        return []
    hidden = _LITTER | RESULTS if "grades.json" in names else _LITTER
    return [c for c in children if not c.name.startswith(".") and c.name.lower() not in hidden]


def own(folder: Entry) -> list[Entry]:
    """Without the rest of a checkout. A whole clone may well be called nnkata, or lie in labs/."""
    children = visible(folder)
    in_checkout = any(child.name in ("exercises", "pyproject.toml") for child in children)
    skipped = REST_OF_CHECKOUT if in_checkout else {"solutions", "tests"}
    return [c for c in children if c.kind == "file" or c.name.lower() not in skipped]


def walk(entry: Entry, path: str, depth: int = 0) -> Iterator[tuple[str, Entry]]:
    """Each file or link under `entry` with its path; and each folder that lies too deep."""
    if entry.kind != "folder" or depth > DEEPEST:
        yield path, entry
        return
    for child in own(entry):
        yield from walk(child, f"{path}/{child.name}" if path else child.name, depth + 1)


def is_code(entry: Entry) -> bool:
    return entry.kind == "file" and sources.suffix(entry.name) in sources.LARGEST_FILE


def source(path: str, entry: Entry) -> Source:
    """One byte past the limit is enough for a file to be refused as too large."""
    return sources.of_file(path, entry.read(sources.LARGEST_FILE[sources.suffix(entry.name)] + 1))
