"""The files in .kata/. Each is safe to delete, so one that is damaged counts as empty."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from nnkata import files

FORMAT = 1


def path(root: Path, name: str) -> Path:
    return root / ".kata" / f"{name}.json"


def read(file: Path) -> dict[str, Any]:
    stored = _stored(file)
    return stored if stored.get("format") == FORMAT else {}


def update(file: Path, **changes: Any) -> None:
    """A newer nnkata's file is left as it is, and a read-only course can still be checked."""
    if (stored := _stored(file)).get("format", FORMAT) == FORMAT:
        with suppress(OSError):
            files.write(file, json.dumps({"format": FORMAT} | stored | changes).encode())


def _stored(file: Path) -> dict[str, Any]:
    with suppress(OSError, ValueError, LookupError, TypeError):
        stored: dict[str, Any] = json.loads(file.read_bytes())
        return stored if stored["format"] else {}
    return {}
