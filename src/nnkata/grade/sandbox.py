"""Starting the workers that grade: confined where the system allows, and always from scratch."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from nnkata.answers import remote
from nnkata.errors import KataError

# Needed to start Python and NumPy at all. No other variable of the instructor's is passed on.
_PASSED_ON = ("SYSTEMROOT", "LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")


@dataclass(frozen=True)
class Policy:
    confined: bool
    secrets: list[Path]  # unreadable even if they lie among Python's libraries
    user: str | None = None  # another account to run as


def require_confinement() -> None:
    if sys.platform == "linux":
        from nnkata.grade.confinement import obstacle

        reason = obstacle()
    else:
        reason = "only Linux has the means (Landlock and seccomp)"
    if reason:
        raise KataError(
            f"Learners' code cannot be confined here: {reason}. It could read the solutions and "
            "change your files. For a confined run, grade on Linux 5.13 or later, such as WSL 2 or "
            "a virtual machine. If this machine is itself disposable, add --unconfined."
        )


class Sandbox:
    def __init__(self, policy: Policy, staging: Path) -> None:
        self._scratch = Path(tempfile.mkdtemp(prefix="scratch-", dir=staging))
        homes = dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "MPLCONFIGDIR"], str(self._scratch))
        self._environment = {k: os.environ[k] for k in _PASSED_ON if k in os.environ} | homes
        self._control: socket.socket | None = None
        if sys.platform == "linux":
            self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
            with theirs:
                self._nursery = subprocess.Popen(
                    remote.python("nnkata.grade.nursery"),
                    stdin=theirs.fileno(),
                    stdout=subprocess.DEVNULL,
                    env=self._environment | remote.SETTINGS,
                    cwd=self._scratch,
                    start_new_session=True,  # so that it outlasts a Ctrl-C, and ends its worker
                )
            settings = vars(policy) | {"secrets": [str(path) for path in policy.secrets]}
            self._control.send(json.dumps(settings).encode())

    def launch(self) -> remote.Process:
        for path in self._scratch.iterdir():
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path, ignore_errors=True)
            else:
                path.unlink()
        if self._control is None:
            return remote.spawn(self._environment, self._scratch)
        return _Forked(self._control)


class _Forked:
    def __init__(self, control: socket.socket) -> None:
        self._control = control
        (their_input, our_output), (our_input, their_output) = os.pipe(), os.pipe()
        socket.send_fds(control, [b"f"], [their_input, their_output])
        os.close(their_input)
        os.close(their_output)
        self.stdin: IO[bytes] | None = os.fdopen(our_output, "wb")
        self.stdout: IO[bytes] | None = os.fdopen(our_input, "rb")
        self.pid = int(control.recv(32) or 0)
        if not self.pid or self.stdout.read(1) != b"+":  # sent before any learner's code has run
            raise KataError("A worker could not be started and confined, so nothing was graded.")

    def wait(self) -> int:
        self._control.send(b"w")
        return int(self._control.recv(32))
