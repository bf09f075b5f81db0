"""Unpacking zip files safely, and only as far as grading needs."""

import stat
import tempfile
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from nnkata.errors import KataError

MB = 2**20
CLASS_LIMIT = 1000 * MB
LEARNER_LIMIT = 200 * MB
MOST_ENTRIES = 200_000
LARGEST_ANSWER = 1 * MB
_UTF8_NAME = 0x800


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


def unpack(archive: Path, staging: Path, limit: int, notices: list[str]) -> Path:
    """Files other than Python and zips come out empty: only their names matter."""
    folder = Path(tempfile.mkdtemp(dir=staging))
    try:
        with zipfile.ZipFile(archive) as file:
            entries = file.infolist()
            if sum(entry.file_size for entry in entries) > limit or len(entries) > MOST_ENTRIES:
                raise KataError(
                    f"{archive.name} is refused: it unpacks to more than {limit // MB} MB, "
                    f"or to more than {MOST_ENTRIES:,} files."
                )
            for entry in entries:
                if problem := _extract(file, entry, folder):
                    notices.append(f"{archive.name}: {_name(entry)} is left out: {problem}.")
    except (zipfile.BadZipFile, UnicodeDecodeError, NotImplementedError) as error:
        raise KataError(f"{archive.name} cannot be read as a zip file: {error}.") from None
    return folder


def _name(entry: zipfile.ZipInfo) -> str:
    if not entry.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so
            return entry.filename.encode("cp437").decode()
    return entry.filename


def _extract(file: zipfile.ZipFile, entry: zipfile.ZipInfo, folder: Path) -> str | None:
    name = _name(entry).replace("\\", "/")
    if name.startswith("/") or PureWindowsPath(name).drive or ".." in name.split("/"):
        return "its path leads outside the archive"
    if stat.S_ISLNK(entry.external_attr >> 16):
        return "it is a link"
    path = folder / name
    # One byte past the limit is enough for an answer to be refused as too large.
    wanted = {".py": LARGEST_ANSWER + 1, ".zip": entry.file_size}.get(path.suffix.lower(), 0)
    try:
        (path if name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
        if not name.endswith("/"):
            with file.open(entry) as source:
                data = source.read(wanted)
            with path.open("xb") as target:
                target.write(data)
    except FileExistsError:
        return "the archive has another entry of that name"
    except (OSError, RuntimeError, EOFError, ValueError, zipfile.BadZipFile, zlib.error) as error:
        return (
            "it is encrypted"
            if entry.flag_bits & 1
            else f"it cannot be unpacked ({type(error).__name__})"
        )
    return None
