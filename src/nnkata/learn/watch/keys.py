"""Single key presses, read in the background, leaving the terminal as it was found."""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress


@contextmanager
def listening(pressed: Callable[[str], None]) -> Iterator[None]:
    with _unbuffered():
        threading.Thread(target=_read, args=[pressed], name="keys", daemon=True).start()
        yield


def _read(pressed: Callable[[str], None]) -> None:
    if sys.platform == "win32" and sys.stdin.isatty():
        import msvcrt

        while True:
            while msvcrt.kbhit():
                pressed(msvcrt.getwch().lower())
            time.sleep(0.02)
    with suppress(OSError):
        while byte := os.read(sys.stdin.fileno(), 1):
            pressed(byte.decode("latin-1").lower())


@contextmanager
def _unbuffered() -> Iterator[None]:
    if sys.platform == "win32" or not sys.stdin.isatty():
        yield
        return
    import signal
    import termios
    import tty

    before = termios.tcgetattr(sys.stdin)
    try:
        tty.setcbreak(sys.stdin)
        signal.signal(signal.SIGCONT, lambda *_: tty.setcbreak(sys.stdin))  # after Ctrl-Z and fg
        yield
    finally:
        signal.signal(signal.SIGCONT, signal.SIG_DFL)
        termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, before)
