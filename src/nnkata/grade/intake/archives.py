"""Reading a zip as a folder. Nothing is unpacked onto a disk, which could be full or be escaped."""

from __future__ import annotations

import io
import stat
import zipfile
import zlib
from contextlib import suppress
from pathlib import PureWindowsPath

from nnkata.errors import KataError
from nnkata.run import folders
from nnkata.run.folders import DiskEntry, Entry, Kind
from nnkata.run.sources import MB, suffix

CLASS_LIMIT = 1000 * MB
LEARNER_LIMIT = 200 * MB
MOST_ENTRIES = 200_000
_UTF8_NAME = 0x800
_BROKEN = (RuntimeError, EOFError, ValueError, zipfile.BadZipFile, zlib.error)


class ZipEntry:
    def __init__(self, name: str, kind: Kind, file: zipfile.ZipFile, info: zipfile.ZipInfo | None):
        self.name, self.kind = name, kind
        self.inside: dict[str, ZipEntry] = {}
        self._file, self._info = file, info

    def children(self) -> list[Entry]:
        return list(self.inside.values())

    def read(self, most: int) -> bytes:
        assert self._info
        try:
            with self._file.open(self._info) as member:
                return member.read(most)
        except (*_BROKEN, OSError) as error:
            if isinstance(error, OSError) and error.errno:
                raise
            why = "it is encrypted" if self._info.flag_bits & 1 else "it is damaged in the zip"
            raise KataError(f"{self.name} cannot be read: {why}.") from None


def is_zip(entry: Entry) -> bool:
    return entry.kind == "file" and suffix(entry.name) == ".zip"


def opened(archive: Entry, limit: int, notices: list[str]) -> Entry:
    """The folder that the zip would unpack to."""
    try:
        on_disk = isinstance(archive, DiskEntry)
        file = zipfile.ZipFile(archive.path if on_disk else io.BytesIO(archive.read(limit)))  # type: ignore[attr-defined]
    except _BROKEN as error:
        raise KataError(f"{archive.name} cannot be read as a zip file: {error}.") from None
    members = file.infolist()
    if sum(each.file_size for each in members) > limit or len(members) > MOST_ENTRIES:
        raise KataError(
            f"{archive.name} is refused: it unpacks to more than {limit // MB} MB, "
            f"or to more than {MOST_ENTRIES:,} files."
        )
    top = ZipEntry(archive.name[: -len(".zip")], "folder", file, None)
    for info in members:
        if problem := _place(info, file, top):
            notices.append(f"{archive.name}: {_name(info)} is left out: {problem}.")
    return top


def _name(info: zipfile.ZipInfo) -> str:
    name = info.filename
    if not info.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so
            name = name.encode("cp437").decode()
    return folders.writable(name).replace("\\", "/")


def _place(info: zipfile.ZipInfo, file: zipfile.ZipFile, folder: ZipEntry) -> str | None:
    name = _name(info)
    if name.startswith("/") or PureWindowsPath(name).drive or ".." in name.split("/"):
        return "its path leads outside the archive"
    *parents, last = name.split("/", folders.DEEPEST * 2)
    for part in [each for each in parents if each not in ("", ".")]:
        folder = folder.inside.setdefault(part, ZipEntry(part, "folder", file, None))
    if last in folder.inside or folder.kind != "folder":
        return "the archive has another entry of that name"
    if last:
        kind: Kind = "link" if stat.S_ISLNK(info.external_attr >> 16) else "file"
        folder.inside[last] = ZipEntry(last, kind, file, info)
    return None
