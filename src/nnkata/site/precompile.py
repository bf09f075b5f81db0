"""Run by the browser's own Python as a site is built, so that no learner waits for compiling."""

import importlib
import sys
import zipfile
from importlib.util import MAGIC_NUMBER, cache_from_source
from marshal import dumps
from pathlib import Path

# What a verdict may import, at once or on the way.
_NEEDED = ["site.bridge", "diagnose.rules", "diagnose.locate", "render.evidence", "run.statements"]
_UNCHECKED = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # the header that PEP 552 gives


def main(packages: str, library: str) -> None:
    """Add bytecode to the folder of packages, and write the standard library with its own."""
    for name in _NEEDED:
        importlib.import_module(f"nnkata.{name}")
    loaded = {getattr(each, "__file__", None) or "" for each in sys.modules.values()}
    for path in [each for each in loaded if each.startswith(packages) and each.endswith(".py")]:
        cached = Path(cache_from_source(path))
        cached.parent.mkdir(exist_ok=True)
        cached.write_bytes(_bytecode(Path(path).read_bytes(), path))
    [standard] = [each for each in sys.path if each.endswith(".zip")]
    with zipfile.ZipFile(standard) as old, zipfile.ZipFile(library, "w") as new:
        for name in old.namelist():
            members = {name: old.read(name)}
            if (path := f"{standard}/{name}") in loaded:
                members = {f"{name}c": _bytecode(members[name], path)}
            for member, data in members.items():
                new.writestr(zipfile.ZipInfo(member), data, zipfile.ZIP_DEFLATED)


def _bytecode(source: bytes, path: str) -> bytes:
    return _UNCHECKED + dumps(compile(source, path, "exec", dont_inherit=True))
