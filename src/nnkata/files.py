"""Reading, comparing and replacing files, however they were saved."""

import codecs
import hashlib
import json
import os
import tomllib
from pathlib import Path
from typing import Any

from nnkata.errors import KataError


def digest(*texts: bytes) -> str:
    """Identify texts, whatever their line endings and with or without a BOM."""
    plain = (text.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n") for text in texts)
    return hashlib.sha256(b"\0".join(plain)).hexdigest()[:32]


def write(path: Path, data: bytes) -> None:
    """Replace a file in one step, so that an interruption leaves the old one or the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def read_text(path: Path, newline: str | None = None) -> str:
    try:
        with path.open(encoding="utf-8-sig", newline=newline) as file:
            text = file.read()
    except FileNotFoundError:
        raise KataError(f"{shown(path)} is missing.") from None
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise KataError(f"{shown(path)} is not UTF-8 text. Save it as UTF-8.")
    return text


def read_json(path: Path, newest_format: int) -> dict[str, Any]:
    """One of the files that nnkata writes."""
    try:
        content: dict[str, Any] = json.loads(path.read_bytes())
        refuse_newer(content["format"], newest_format, path)
    except (ValueError, LookupError, TypeError):
        raise KataError(f"{shown(path)} is damaged. Restore it, or move it away.") from None
    return content


def refuse_newer(found: int, newest: int, path: Path) -> None:
    if found > newest:
        raise KataError(f"{shown(path)} has format {found}, which needs a newer nnkata.")


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise KataError(f"{shown(path)} is not valid TOML: {error}") from None


def shown(path: Path) -> str:
    """Spell a path as the user would type it from where they stand."""
    here = Path.cwd()
    if path.is_relative_to(here):
        return path.relative_to(here).as_posix()
    if path.is_relative_to(here.parent) and here.parent != here.parent.parent:
        return f"../{path.relative_to(here.parent).as_posix()}"
    return str(path)


def back_up(path: Path, folder: Path) -> Path:
    """Copy a file into `folder` under a name that no earlier copy has."""
    data = path.read_bytes()
    folder.mkdir(parents=True, exist_ok=True)
    number = 1
    while (backup := folder / f"{path.stem}.{number}{path.suffix}").exists():
        number += 1
    with backup.open("xb") as file:
        file.write(data)
    return backup
