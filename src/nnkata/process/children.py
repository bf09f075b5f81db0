"""Starting a module of the engine in another process, and ending it."""

import gc
import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

SETTINGS = {"MPLBACKEND": "agg", "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}


def command(module: str) -> list[str]:
    """What runs a module's `main()`, deaf to Ctrl-C and importing nothing from the course."""
    path = [entry for entry in sys.path if entry and Path(entry) != Path.cwd()]
    deaf = "import signal, sys; signal.signal(signal.SIGINT, signal.SIG_IGN)"
    return [
        sys.executable,
        "-I",
        "-c",
        f"{deaf}; sys.path[:] = {path!a}; import {module} as m; m.main()",
    ]


def start(
    module: str, environment: Mapping[str, str] = os.environ, folder: Path | None = None
) -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        command(module),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**environment, **SETTINGS},
        cwd=folder,
    )


def collect_garbage_seldom() -> None:
    """Drawing and judging make many objects, and few cycles."""
    gc.set_threshold(50_000)


def private_pipes() -> tuple[int, int]:
    """In the child: move the pipes aside, so that nothing that it prints is taken for a reply."""
    pipes = os.dup(0), os.dup(1)
    silence()
    return pipes


def silence() -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1, 2):
        os.dup2(nowhere, standard)


def kill_tree(pid: int | None) -> None:
    with suppress(psutil.Error):
        root = psutil.Process(pid)
        for process in [root, *root.children(recursive=True)]:
            with suppress(psutil.Error):
                process.kill()


@contextmanager
def ended_with_us() -> Iterator[None]:
    """Let SIGTERM unwind a command as Ctrl-C does, so that it ends its children."""
    before = signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)
