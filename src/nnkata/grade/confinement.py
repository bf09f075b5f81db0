"""What a worker may do on Linux: Landlock limits its files, and seccomp its system calls."""

import errno
import os
import site
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import landlockpy
import seccompy
from landlockpy import AccessFS
from seccompy import ArgCmp, CmpOp

from nnkata.course.manifest import ENGINE

_READ = AccessFS.READ_FILE | AccessFS.READ_DIR
_SCRATCH = (
    _READ | AccessFS.WRITE_FILE | AccessFS.TRUNCATE | AccessFS.MAKE_REG | AccessFS.REMOVE_FILE
)
_CLONE_THREAD = 0x10000

# All that Python and NumPy need. Sockets, signals, new processes and chmod are not among them.
_SYSTEM_CALLS = """
    read write readv writev pread64 pwrite64 lseek close dup dup2 dup3 pipe2 fsync ftruncate
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat getdents64
    getcwd chdir mkdir mkdirat unlink unlinkat rename renameat renameat2
    mmap munmap mremap mprotect madvise brk futex set_robust_list rseq sched_yield
    sched_getaffinity rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall
    clock_gettime clock_getres gettimeofday time times nanosleep clock_nanosleep poll ppoll
    select pselect6 getpid getppid gettid getuid geteuid getgid getegid getrandom getrusage
    sysinfo uname exit exit_group
"""


def obstacle() -> str | None:
    """Why a worker cannot be confined on this machine, if it cannot."""
    if not landlockpy.supported():
        return "this Linux has no Landlock (it needs 5.13 or later, and a container must allow it)"
    if not seccompy.supported():
        return "this Linux has no seccomp filters for its processor"
    return None


class Confinement:
    """Prepared once, and entered by each worker."""

    def __init__(self, scratch: Path, secrets: list[Path]) -> None:
        self._files = _file_rules(scratch, secrets) if landlockpy.supported() else None
        self._calls = _call_rules() if seccompy.supported() else None

    def enter(self) -> None:
        if self._files is not None:
            self._files.restrict()
            self._files.close()
        if self._calls is not None:
            self._calls.load()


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
    rules.allow_path(os.devnull, AccessFS.READ_FILE | AccessFS.WRITE_FILE | AccessFS.TRUNCATE)
    rules.allow_path(scratch, _SCRATCH)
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


def _call_rules() -> seccompy.Filter:
    rules = seccompy.Filter(default=seccompy.Action.ERRNO | errno.EPERM)
    for name, flags in [("open", 1), ("openat", 2)]:
        with suppress(ValueError):  # not every processor has every call
            # Before Linux 6.2, Landlock lets a file be emptied by opening it to read.
            emptying = ArgCmp(flags, CmpOp.MASKED_EQ, os.O_TRUNC, mask=os.O_TRUNC | os.O_ACCMODE)
            rules.errno(name, errno.EACCES, args=[emptying])
            rules.allow(name)
    for name in _SYSTEM_CALLS.split():
        with suppress(ValueError):
            rules.allow(name)
    rules.allow("clone", args=[ArgCmp(0, CmpOp.MASKED_EQ, _CLONE_THREAD, mask=_CLONE_THREAD)])
    rules.errno("clone3", errno.ENOSYS)  # its flags cannot be seen; C then falls back on clone
    rules.allow("prlimit64", args={2: 0})  # reading limits, not setting them
    rules.allow("fcntl", args=[ArgCmp(1, CmpOp.LE, 4)])  # not F_SETOWN, which aims signals
    rules.allow("fcntl", args={1: 1030})  # F_DUPFD_CLOEXEC
    rules.errno("ioctl", errno.ENOTTY)
    rules.program  # noqa: B018  (compiled now, not in each worker)
    return rules
