"""Reading the code on the learner's own disk."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from nnkata import files
from nnkata.run import collect, folders
from nnkata.run.folders import DiskEntry, Entry
from nnkata.run.sources import Source


def of_folder(folder: Path) -> list[Source]:
    """Everything in it, as grading would take it."""
    return _read([DiskEntry(folder.resolve(), follow_links=True)], _prefix(folder.resolve().parent))


def of_course(root: Path) -> list[Source]:
    """exercises/, the files beside it, and the folders that those import.

    Any other folder may well hold an instructor's class, whose answers are nobody's here.
    """
    top, prefix = folders.own(DiskEntry(root, follow_links=True)), _prefix(root)
    unread = {each.name: each for each in top if each.kind == "folder"}
    found = _read([each for each in top if each.kind == "file"], prefix)
    found += _read([unread.pop("exercises")] if "exercises" in unread else [], prefix)
    for source in found:
        if unread and source.path.endswith(".py"):
            found += _read(map(unread.pop, collect.imported_words(source) & unread.keys()), prefix)
    return found


def _prefix(folder: Path) -> str:
    shown = files.shown(folder).replace("\\", "/")
    return "" if shown == "." else f"{folders.writable(shown).removesuffix('/.').rstrip('/')}/"


def _read(entries: Iterable[Entry], prefix: str) -> list[Source]:
    found = []
    for entry in entries:
        for path, file in folders.walk(entry, prefix + entry.name):
            with suppress(FileNotFoundError):  # an editor is in the middle of replacing it
                found += [_source(path, file)] if folders.is_code(file) else []
    return found


def _source(path: str, file: Entry) -> Source:
    assert isinstance(file, DiskEntry)
    try:
        if path.endswith(".ipynb"):
            status = file.path.stat()
            return _notebook(path, file.path, status.st_mtime_ns, status.st_size)
        return folders.source(path, file)
    except PermissionError as error:
        return Source(path, problem=str(error.strerror))


@lru_cache(maxsize=64)
def _notebook(path: str, file: Path, changed: int, size: int) -> Source:
    """With its plots it can be large, and watch mode keeps looking."""
    return folders.source(path, DiskEntry(file))
