"""The system calls that a worker may make, as a seccomp filter that libseccomp compiles."""

import ctypes
import errno
import os
import struct
from contextlib import suppress

_CLONE_THREAD = 0x10000
_PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS, _MODE_FILTER = 22, 38, 2
_LIBC = ctypes.CDLL(None, use_errno=True)

# All that Python and NumPy need. Sockets, signals, new processes and chmod are not among them.
_ALLOWED = """
    read write readv writev pread64 pwrite64 lseek close dup dup2 dup3 pipe2 fsync ftruncate
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat getdents64
    getcwd chdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2
    mmap munmap mremap mprotect madvise brk futex set_robust_list rseq sched_yield
    sched_getaffinity rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall
    clock_gettime clock_getres gettimeofday time times nanosleep clock_nanosleep poll ppoll
    select pselect6 getpid getppid gettid getuid geteuid getgid getegid getrandom getrusage
    sysinfo uname exit exit_group
"""


def obstacle() -> str | None:
    try:
        import pyseccomp  # noqa: F401
    except (RuntimeError, OSError):
        return "libseccomp is not installed (on Debian and Ubuntu, the package libseccomp2)"
    _LIBC.prctl(_PR_SET_SECCOMP, _MODE_FILTER, None, 0, 0)  # with no filter, this only probes
    return None if ctypes.get_errno() == errno.EFAULT else "this Linux has no seccomp filters"


def compiled() -> bytes:
    import pyseccomp
    from pyseccomp import ALLOW, EQ, ERRNO, LE, MASKED_EQ, Arg

    rules = pyseccomp.SyscallFilter(ERRNO(errno.EPERM))

    def add(action: int, name: str, *conditions: Arg) -> None:
        with suppress(OSError, ValueError):  # not every processor has every call
            rules.add_rule(action, name, *conditions)

    for name in _ALLOWED.split():
        add(ALLOW, name)
    for name, flags in [("open", 1), ("openat", 2)]:
        # Before Linux 6.2, Landlock sees a file being emptied only if it is opened to write.
        add(ALLOW, name, Arg(flags, MASKED_EQ, os.O_TRUNC, 0))
        for mode in (os.O_WRONLY, os.O_RDWR):
            add(ALLOW, name, Arg(flags, MASKED_EQ, os.O_TRUNC | os.O_ACCMODE, os.O_TRUNC | mode))
    add(ALLOW, "clone", Arg(0, MASKED_EQ, _CLONE_THREAD, _CLONE_THREAD))
    add(ERRNO(errno.ENOSYS), "clone3")  # its flags cannot be seen; C then falls back on clone
    add(ALLOW, "prlimit64", Arg(2, EQ, 0))  # reading limits, not setting them
    add(ALLOW, "fcntl", Arg(1, LE, 4))  # not F_SETOWN, which aims signals
    add(ALLOW, "fcntl", Arg(1, EQ, 1030))  # F_DUPFD_CLOEXEC
    add(ERRNO(errno.ENOTTY), "ioctl")
    reading, writing = os.pipe()  # conda's Python has no memfd_create, and a disk may be full
    with os.fdopen(writing, "wb") as pipe:
        rules.export_bpf(pipe)
    with os.fdopen(reading, "rb") as program:
        return program.read()


def enter(program: bytes) -> None:
    """libseccomp's own loader would compile the filter again in every worker."""
    instructions = ctypes.create_string_buffer(program)
    header = struct.pack("HP", len(program) // 8, ctypes.addressof(instructions))
    if _LIBC.prctl(_PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) or _LIBC.prctl(
        _PR_SET_SECCOMP, _MODE_FILTER, header, 0, 0
    ):
        raise OSError(ctypes.get_errno(), "the seccomp filter was refused")
