"""The nursery: a Linux process with NumPy loaded, which forks a limited worker on request.

It is started afresh, with a bare environment, and is never sent a case or a learner's file. So a
worker starts in a millisecond, and finds nothing of value in its memory.
"""

import gc
import json
import os
import pwd
import resource
import signal
import socket
from contextlib import suppress
from pathlib import Path

import psutil

from nnkata.answers import limits, worker
from nnkata.grade.confinement import Confinement

_LARGEST_FILE = 8 * 2**20
_LIFETIME_CPU_SECONDS = 1800  # in case everything that watches the worker has been killed


def main() -> None:
    control = socket.socket(fileno=os.dup(0))
    settings = json.loads(control.recv(2**16))
    secrets = [Path(each) for each in settings["secrets"]]
    if not control.recv(1, socket.MSG_PEEK):  # the grader had nothing to run, and has gone
        return
    confinement = Confinement(Path.cwd(), secrets) if settings["confined"] else None
    memory = psutil.Process().memory_info().vms + limits.MEMORY
    gc.freeze()  # or each worker's first collection would copy every page
    gc.set_threshold(50_000)
    while pipes := socket.recv_fds(control, 1, 2)[1]:
        pid = os.fork()
        if pid == 0:
            try:
                control.close()
                _limit(memory, settings["user"])
                if confinement:
                    confinement.enter()
                os.write(pipes[1], b"+")
                worker.serve(*pipes)
            finally:
                os._exit(os.EX_SOFTWARE)  # never back into this loop
        for pipe in pipes:
            os.close(pipe)
        with suppress(OSError):
            control.send(b"%d" % pid)
            control.recv(1)  # the turn is over, or the grader has gone
        os.kill(pid, signal.SIGKILL)
        with suppress(ProcessLookupError):
            os.killpg(pid, signal.SIGKILL)  # where it is not confined, it may have had children
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        try:
            control.send(b"%d" % status)
        except OSError:
            return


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
