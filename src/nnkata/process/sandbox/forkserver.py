"""The fork server: a Linux process with NumPy loaded, which forks a limited worker on request.

It is started afresh, with a bare environment, and is never sent a result or a learner's file. So a
worker starts in a millisecond, and finds in its memory only the batches that it is to screen.
"""

import gc
import json
import os
import pickle
import pwd
import resource
import signal
import socket
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path

import psutil

from nnkata.process import children, worker
from nnkata.process.sandbox.confinement import Confinement
from nnkata.run import limits
from nnkata.run.batch import Batch

_LARGEST_FILE = 8 * 2**20
_LIFETIME_CPU_SECONDS = 3600  # in case everything that watches the worker has been killed
_LATE_IMPORTS = ["numpy.ma", "numpy.random", "fractions", "statistics"]  # not loaded in here


def main() -> None:
    control = socket.socket(fileno=os.dup(0))
    settings = json.loads(control.recv(2**16))
    secrets = [Path(each) for each in settings["secrets"]]
    confinement = Confinement(Path.cwd(), secrets) if settings["confined"] else None
    batches: dict[str, Batch] = {}
    children.collect_garbage_seldom()

    def fork(job: Callable[[], None]) -> int:
        memory = psutil.Process().memory_info().vms + limits.MEMORY
        gc.freeze()  # or each worker's first collection would copy every page
        pid = os.fork()
        if pid == 0:
            try:
                control.close()
                children.silence()
                _limit(memory, settings["user"])
                if confinement:
                    confinement.enter()
                job()
            finally:
                os._exit(os.EX_SOFTWARE)  # never back into the server
        return pid

    with suppress(OSError, EOFError, pickle.UnpicklingError):  # the grader has gone
        control.send(_rehearsal(fork))
        while pipes := socket.recv_fds(control, 1, 2)[1]:
            with open(pipes[0], "rb", closefd=False) as requests:
                batches |= {name: Batch(packed) for name, packed in pickle.load(requests).items()}
            pid = fork(partial(worker.serve, batches, *pipes))
            for pipe in pipes:
                os.close(pipe)
            with suppress(OSError):
                control.recv(1)  # the turn is over, or the grader has gone
            os.kill(pid, signal.SIGKILL)
            with suppress(ProcessLookupError):
                os.killpg(pid, signal.SIGKILL)  # where it is not confined, it may have had children
            control.send(b"%d" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))


def _rehearsal(fork: Callable[[Callable[[], None]], int]) -> bytes:
    """ "ready" if a worker can do what right answers do, or else what stopped it."""
    ours, theirs = os.pipe()

    def rehearse() -> None:
        try:
            for name in _LATE_IMPORTS:
                import_module(name)
            Path("rehearsal").write_bytes(bytes(2**16))
            os.write(theirs, b"ready")
        except (ImportError, OSError) as error:
            os.write(theirs, ascii(error).encode())

    pid = fork(rehearse)
    os.close(theirs)
    with os.fdopen(ours, "rb") as pipe:
        report = pipe.read()
    os.waitpid(pid, 0)
    return report or b"it could not be confined"


def _limit(memory: int, user: str | None) -> None:
    os.setsid()
    for kind, most in [
        (resource.RLIMIT_AS, memory),
        (resource.RLIMIT_FSIZE, _LARGEST_FILE),
        (resource.RLIMIT_CPU, _LIFETIME_CPU_SECONDS),
        (resource.RLIMIT_CORE, 0),
    ]:
        with suppress(ValueError):  # a tighter limit is in force already
            resource.setrlimit(kind, (most, most))
    if user:
        account = pwd.getpwnam(user)
        os.chown(".", account.pw_uid, account.pw_gid)
        resource.setrlimit(resource.RLIMIT_NPROC, (limits.THREADS, limits.THREADS))
        os.setgroups([])
        os.setgid(account.pw_gid)
        os.setuid(account.pw_uid)
