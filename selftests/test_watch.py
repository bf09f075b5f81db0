"""`kata watch`, driven through pipes and, where there is one, a terminal."""

import os
import signal
import sys
import threading

import psutil
import pytest

from driving import COLUMN_SOFTMAX, Run, softmax_that, wait_for


class Watching:
    def __init__(self, course, *names, **options):
        self.process = course.start(sys.executable, "-m", "nnkata", "watch", *names, **options)
        self.output = b""
        threading.Thread(target=self._read, daemon=True).start()
        self.expect("Watching for a save")

    def _read(self):
        while chunk := self.process.stdout.read1():
            self.output += chunk

    def expect(self, words):
        wait_for(lambda: words in Run(0, self.output.decode()), lambda: (words, self.output))
        self.output = b""

    def press(self, key):
        self.process.stdin.write(key.encode())
        self.process.stdin.flush()

    def ends_cleanly(self, stop):
        family = psutil.Process(self.process.pid).children(recursive=True)
        stop()
        self.process.wait(60)
        wait_for(lambda: not any(map(is_alive, family)), "the end of every helper process")
        return bool(family)


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.fixture
def watching(course):
    watch = Watching(course)
    yield watch
    watch.process.kill()


def test_a_sitting_from_mistakes_to_a_pass(course, watching):
    (course / "exercises/softmax.tmp").write_text(COLUMN_SOFTMAX)
    (course / "exercises/softmax.tmp").replace(course / "exercises/softmax.py")
    watching.expect("Your columns sum to 1")
    watching.press("h")
    watching.expect("softmax, hint 1 of 3")
    watching.press("l")
    watching.expect("failing softmax")

    course.answer(softmax=softmax_that("import ctypes; ctypes.memset(0, 0, 1)"))
    watching.expect("exercises/softmax.py")
    started = course / "started"
    course.answer(softmax=softmax_that(f"open({str(started)!r}, 'w'); sum(iter(int, 1))"))
    wait_for(started.exists, "the endless loop")
    course.solve("softmax")
    wait_for(lambda: b"1 of 7 done" in watching.output, lambda: watching.output)
    assert b"time limit" not in watching.output
    watching.expect("on fresh inputs too dense_forward: to do")
    assert watching.ends_cleanly(lambda: watching.press("q"))
    assert watching.process.returncode == 0


def test_breaking_a_prerequisite_undoes_what_builds_on_it(offline):
    offline.solve("relu", "softmax", "dense_forward", "network_forward")
    watch = Watching(offline)
    offline.answer(softmax=COLUMN_SOFTMAX)
    watch.expect("2 of 7 done")
    assert watch.ends_cleanly(watch.process.kill)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX terminal")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_the_terminal_is_left_as_it_was(offline, number):
    import termios

    keyboard, terminal = os.openpty()
    before = termios.tcgetattr(terminal)
    # A job in the background of a script inherits a deaf ear for Ctrl-C.
    hearing = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    watch = Watching(offline, stdin=terminal, preexec_fn=hearing)
    assert termios.tcgetattr(terminal) != before
    assert watch.ends_cleanly(lambda: watch.process.send_signal(number))
    assert termios.tcgetattr(terminal) == before
    os.close(keyboard)
    os.close(terminal)
