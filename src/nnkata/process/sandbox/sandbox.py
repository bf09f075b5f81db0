"""Starting the workers that grade: confined where the system allows, and always from scratch."""

import json
import os
import pickle
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO
from uuid import uuid4

from nnkata.errors import KataError
from nnkata.process import children, remote
from nnkata.process.remote import WorkerLost

# Needed to start Python and NumPy at all. No other variable of the instructor's is passed on.
_PASSED_ON = ("SYSTEMROOT", "LD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")


@dataclass(frozen=True)
class Policy:
    confined: bool
    secrets: list[Path]  # unreadable even if they lie among Python's libraries
    user: str | None = None  # another account to run as


def require_confinement() -> None:
    if sys.platform == "linux":
        from nnkata.process.sandbox.confinement import obstacle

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
        self.batches: dict[str, bytes] = {}  # unpacked once, for all later workers, if they fork
        self._policy, self._staging = policy, staging
        self._sent: set[str] = set()
        self._control: socket.socket | None = None
        self._server: subprocess.Popen[bytes]
        self._scratch = Path(tempfile.mkdtemp(prefix="scratch-", dir=staging))

    def another(self) -> "Sandbox":
        """With the same rules, and nothing else in common."""
        return Sandbox(self._policy, self._staging)

    def prepare(self) -> None:
        """Prove that a worker can read its libraries and use its folder, or else raise."""
        is_open = self._control and self._control.fileno() >= 0
        if sys.platform != "linux" or (is_open and self._server.poll() is None):
            return
        control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self._server = subprocess.Popen(
                children.command("nnkata.process.sandbox.forkserver"),
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                env=self._environment | children.SETTINGS,
                cwd=self._scratch,
                start_new_session=True,  # so that it outlasts a Ctrl-C, and ends its worker
            )
        settings = vars(self._policy) | {"secrets": [str(path) for path in self._policy.secrets]}
        report = "it ended at once"
        with suppress(OSError):
            control.send(json.dumps(settings).encode())
            report = control.recv(2**12).decode() or report
        if report != "ready":
            control.close()
            raise WorkerLost(
                f"A worker cannot do here what right answers need: {report}. Python, and the "
                f"temporary folder {self._staging.parent}, must lie on a Linux disk with room to "
                "spare, and not on one that is shared from another system, such as /mnt/c."
            )
        self._control, self._sent = control, set()

    def launch(self) -> remote.Worker:
        self.prepare()
        _empty(self._scratch)
        if self._control is None:
            return remote.Spawned(self._environment, self._scratch)
        new = {name: batch for name, batch in self.batches.items() if name not in self._sent}
        self._sent = set(self.batches)
        return _Forked(self._control, new, self._sent)

    def is_full(self) -> bool:
        return shutil.disk_usage(self._scratch).free < 2**20

    @property
    def _environment(self) -> dict[str, str]:
        homes = dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "MPLCONFIGDIR"], str(self._scratch))
        return {name: os.environ[name] for name in _PASSED_ON if name in os.environ} | homes


def _empty(scratch: Path) -> None:
    """However deep its folders are, and whatever rights an answer gave them."""
    while paths := list(scratch.iterdir()):
        for path in paths:
            if path.is_symlink() or not path.is_dir():
                path.unlink()
                continue
            path.chmod(0o700)
            for inner in path.iterdir():
                if inner.is_dir() and not inner.is_symlink():
                    inner.chmod(0o700)
                inner.rename(scratch / uuid4().hex)
            path.rmdir()


class _Forked:
    def __init__(
        self, control: socket.socket, new: dict[str, bytes], batches: Collection[str]
    ) -> None:
        import fcntl

        self._control, self.batches = control, batches
        (their_input, our_output), (our_input, their_output) = os.pipe(), os.pipe()
        with suppress(OSError, AttributeError):  # so that a whole request or reply goes in one turn
            for pipe in (our_output, our_input):
                fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, 2**20)
        with suppress(OSError):  # the worker is then seen not to start
            socket.send_fds(control, [b"f"], [their_input, their_output])
        os.close(their_input)
        os.close(their_output)
        self.requests: IO[bytes] = os.fdopen(our_output, "wb")
        self.replies: IO[bytes] = os.fdopen(our_input, "rb")
        with suppress(OSError):  # the server reads this much before it forks
            pickle.dump(new, self.requests)
            self.requests.flush()

    def end(self) -> int:
        with suppress(OSError, ValueError):
            self._control.send(b"e")
            return int(self._control.recv(32))
        self._control.close()  # the server has been killed, though it may not have ended yet
        return -signal.SIGKILL
