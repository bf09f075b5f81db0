"""Reading the idx format: a short header, then an array of bytes."""

import gzip
import math
import zlib
from pathlib import Path

import numpy as np

from nnkata.errors import KataError

BAD_GZIP = (gzip.BadGzipFile, EOFError, zlib.error)


def read(folder: Path, name: str, rank: int) -> np.ndarray:
    """The array in the file `name`, or else in `name`.gz."""
    paths = [path for path in (folder / name, folder / f"{name}.gz") if path.is_file()]
    if not paths:
        raise KataError(f"{folder} has neither {name} nor {name}.gz.")
    path, data = paths[0], paths[0].read_bytes()
    if data.startswith(b"\x1f\x8b"):  # not by its name: a browser may unpack it and keep the .gz
        try:
            data = gzip.decompress(data)
        except BAD_GZIP:
            raise KataError(f"{path} is damaged: it does not unpack.") from None

    start = 4 + 4 * rank
    if len(data) < start or data[:4] != bytes([0, 0, 8, rank]):
        raise KataError(f"{path} is damaged: it does not begin as an idx{rank} file does.")
    shape = np.frombuffer(data, ">u4", count=rank, offset=4).tolist()
    if 0 in shape:
        raise KataError(f"{path} holds no data.")
    if len(data) - start != math.prod(shape):
        raise KataError(
            f"{path} is damaged: it should hold {math.prod(shape):,} values, "
            f"but has {len(data) - start:,}."
        )
    return np.frombuffer(data, np.uint8, offset=start).reshape(shape)
