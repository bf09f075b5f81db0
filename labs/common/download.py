"""Fetching a gzipped file once, and checking it on every use."""

import gzip
import hashlib
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from labs.common.idx import BAD_GZIP
from nnkata import files
from nnkata.errors import KataError

_INSTEAD = "Try again, or put the four idx files in a folder and give --data FOLDER."


def fetch(url: str, path: Path, sha256: str) -> None:
    """See that `path` holds the file at `url`, whose unpacked contents have this checksum."""
    if path.is_file() and _matches(path.read_bytes(), sha256):
        return
    print(f"Downloading {path.name}", flush=True)
    try:
        with urlopen(url, timeout=30) as response:
            data = response.read()
    except (OSError, HTTPException) as error:
        raise KataError(f"Could not download {url}: {error}\n{_INSTEAD}") from None
    if not _matches(data, sha256):
        raise KataError(f"{url} has the wrong checksum, and was not kept.\n{_INSTEAD}")
    files.write(path, data)


def _matches(data: bytes, sha256: str) -> bool:
    try:
        return hashlib.sha256(gzip.decompress(data)).hexdigest() == sha256
    except BAD_GZIP:
        return False
