"""What a worker may do on Linux: Landlock limits its files, and seccomp its system calls."""

import os
import site
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import landlockpy
from landlockpy import AccessFS

from nnkata.course.manifest import ENGINE
from nnkata.process.sandbox import syscalls

_READ = AccessFS.READ_FILE | AccessFS.READ_DIR
_WRITE = AccessFS.WRITE_FILE | AccessFS.TRUNCATE
_MAKE = AccessFS.MAKE_REG | AccessFS.REMOVE_FILE | AccessFS.MAKE_DIR | AccessFS.REMOVE_DIR


def obstacle() -> str | None:
    """Why a worker cannot be confined on this machine, if it cannot."""
    if not landlockpy.supported():
        return "this Linux has no Landlock (it needs 5.13 or later, and a container must allow it)"
    return syscalls.obstacle()


class Confinement:
    """Prepared once, and entered by each worker."""

    def __init__(self, scratch: Path, secrets: list[Path]) -> None:
        self._files = _file_rules(scratch, secrets) if landlockpy.supported() else None
        self._calls = None if syscalls.obstacle() else syscalls.compiled()

    def enter(self) -> None:
        if self._files is not None:
            self._files.restrict()
            self._files.close()
        if self._calls is not None:
            syscalls.enter(self._calls)


def _file_rules(scratch: Path, secrets: list[Path]) -> landlockpy.Ruleset:
    packages = [Path(each) for each in sys.path if Path(each).name.endswith("-packages")]
    libraries = [sysconfig.get_path("stdlib"), *site.getsitepackages(), f"{sys.base_prefix}/lib"]
    libraries += ["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib"]
    roots = {path.resolve() for path in [*packages, *map(Path, libraries)] if path.is_dir()}
    # Every installed copy of the engine carries the solutions.
    patterns = ["nnkata", "*-packages/nnkata", "python*/*-packages/nnkata"]
    copies = [path for root in roots for pattern in patterns for path in root.glob(pattern)]
    hidden = {path.resolve() for path in [*secrets, *copies, ENGINE]}

    rules = landlockpy.Ruleset()
    for root in roots:
        rules.allow_path(root, AccessFS.READ_DIR)  # imports list a folder before they read in it
        for path in _all_but(root, hidden):
            with suppress(OSError):
                rules.allow_path(path, AccessFS.READ_FILE)
    for name in ("/etc/ld.so.cache", "/dev/urandom"):
        with suppress(OSError):
            rules.allow_path(name, AccessFS.READ_FILE)
    rules.allow_path(os.devnull, AccessFS.READ_FILE | _WRITE)
    rules.allow_path(scratch, _READ | _WRITE | _MAKE)
    return rules


def _all_but(path: Path, hidden: set[Path]) -> Iterator[Path]:
    """Landlock can only allow, so a folder that holds a secret is allowed piece by piece."""
    if path in hidden or path.is_symlink():
        return
    if any(secret.is_relative_to(path) for secret in hidden):
        for child in path.iterdir():
            yield from _all_but(child, hidden)
    else:
        yield path
