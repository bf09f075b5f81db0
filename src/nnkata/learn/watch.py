"""`kata watch`: check on every save, and move on when an exercise passes."""

import queue
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing.sharedctypes import Synchronized
from pathlib import Path

import click
import watchfiles

from nnkata import background
from nnkata.answers import sources
from nnkata.answers.remote import Cancelled, RemoteAnswers
from nnkata.course.manifest import Course
from nnkata.judge import (
    feedback,
    ruling,  # noqa: F401  (imported now, so that the first failure is quick)
)
from nnkata.judge.verdict import Verdict
from nnkata.learn import assistance, keys, overview, searcher, terminal
from nnkata.learn.workspace import Workspace

_POLL_MILLISECONDS = 400  # for drives that send no events


def watch(course: Course) -> None:
    saves = background.CONTEXT.Value("i", 0)
    with background.pool(1, searcher.start, course, saves) as pool, suppress(KeyboardInterrupt):
        state = Watch(course, pool, saves)
        try:
            with keys.listening(state.pressed), _watching(state.workspace.folder, state.saved):
                state.run()
        finally:
            state.answers.stop()


@contextmanager
def _watching(folder: Path, saved: Callable[[], None]) -> Iterator[None]:
    """Events only say when to look: what counts is that the files' contents differ."""
    stop, seen = threading.Event(), sources.read(folder)

    def look() -> None:
        nonlocal seen
        for _ in watchfiles.watch(
            folder if folder.is_dir() else folder.parent,
            step=5,
            debounce=100,
            stop_event=stop,
            rust_timeout=_POLL_MILLISECONDS,
            yield_on_timeout=True,
            recursive=False,
            poll_delay_ms=50,
        ):
            if (now := sources.read(folder)) != seen:
                seen = now
                saved()

    thread = threading.Thread(target=look, name="files")
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


class Watch:
    """Other threads only post events. This one handles them, and replays while there are none."""

    def __init__(self, course: Course, pool: Executor, saves: "Synchronized[int]") -> None:
        self.workspace = Workspace(course, course.answers_folder())
        self.answers = RemoteAnswers(cancelled=lambda: saves.value != self._save)
        self._pool = pool
        self._saves, self._save = saves, 0
        self._events: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._verdicts: overview.Standing = {}
        self._to_replay = list(course.exercises)
        self._to_search: list[str] = []
        self._searching = False
        self._prepared = -1  # the save after which cases were last drawn ahead
        self._changed: set[str] = set()  # the files whose importers have yet to be found
        self._latest = ""  # the exercise that was saved last
        self._on_screen: object = None
        self._running = True

    def saved(self) -> None:
        self._saves.value += 1  # which cancels whatever check is running
        self._events.put(self._reread)

    def pressed(self, key: str) -> None:
        if key == "q":
            self._running = False
            self._saves.value += 1
        self._events.put({"h": self._hint, "l": self._list}.get(key, lambda: None))

    def run(self) -> None:
        terminal.say("Checking your answers...", dim=True)
        self.answers.start()
        self._reread()
        while self._running:
            busy = self._to_replay or self._changed
            try:
                # Never for ever: on Windows, Ctrl-C does not interrupt a wait.
                self._events.get(timeout=0 if busy else 0.2)()
            except queue.Empty:
                self._work()
            if len(self._verdicts) == len(self.workspace.course.exercises):
                self._draw()
                self._prepare()

    def _reread(self) -> None:
        self._save = self._saves.value
        old = self.workspace
        self.workspace = Workspace(old.course, old.folder, old.recordings)
        new = self.workspace.sources
        self.answers.use(new)
        changed = {name for name in {*old.sources, *new} if old.sources.get(name) != new.get(name)}
        own = [name for name in old.course.exercises if name in changed]
        self._changed |= changed
        self._replay_first(own)
        if own:
            self._latest = own[0]
            terminal.say(f"Checking {self._latest}...", dim=True)

    def _replay_first(self, names: list[str]) -> None:
        self._to_replay = list(dict.fromkeys(names + self._to_replay))
        self._to_search = [name for name in self._to_search if name not in names]

    def _work(self) -> None:
        if self._to_replay:
            with suppress(Cancelled):
                name = self._to_replay[0]
                verdict = self._verdicts[name] = self.workspace.status(name, self.answers)
                del self._to_replay[0]
                if verdict.passed and not self.workspace.is_done(name):
                    self._to_search.insert(
                        0 if name == self._latest else len(self._to_search), name
                    )
                if name == self._latest:
                    self._on_screen = None  # a save is answered even if nothing has changed
            self.answers.start()
        elif self._changed:
            files, changed, self._changed = self.workspace.sources, self._changed, set()
            self._replay_first(
                [
                    name
                    for name in self.workspace.course.exercises
                    if name not in changed and _may_use(name, changed, files)
                ]
            )
        self._search()

    def _search(self) -> None:
        if self._to_search and not self._searching:
            self._searching = True
            future = self._pool.submit(searcher.search, self._to_search[0], self._save)
            handle = partial(self._searched, future, self._save)
            future.add_done_callback(lambda _: self._events.put(handle))

    def _prepare(self) -> None:
        """Once a save is fully dealt with, get ready for the next: the current exercise first."""
        busy = self._to_replay or self._changed or self._to_search or self._searching
        if not busy and self._prepared != self._save and self.workspace.can_search:
            self._prepared, focus = self._save, self._focus()
            names = sorted(self._verdicts, key=lambda name: self._verdicts[name].passed)
            self._pool.submit(
                searcher.prepare, [focus.exercise, *names] if focus else names, self._save
            )

    def _searched(self, future: Future[Verdict | None], save: int) -> None:
        self._searching = False
        verdict = future.result()
        if verdict and save == self._saves.value and verdict.exercise in self._to_search:
            self._to_search.remove(verdict.exercise)
            self._verdicts[verdict.exercise] = verdict
        self._search()

    def _focus(self) -> Verdict | None:
        latest = self._verdicts.get(self._latest)
        if latest and not latest.passed:
            return latest
        return overview.current(self.workspace, self._verdicts)

    def _draw(self) -> None:
        if self._latest in self._to_replay:
            return
        waiting = self._latest in self._to_search
        latest, focus = self._verdicts.get(self._latest), None if waiting else self._focus()
        done = [n for n, each in self._verdicts.items() if each.passed and n not in self._to_search]
        if self._on_screen == (latest, focus, done):
            return
        self._on_screen = (latest, focus, done)
        click.clear()
        if latest and waiting:
            terminal.say(feedback.searching(latest))
        elif latest and latest.passed:
            terminal.show(latest)
        if focus:
            terminal.show(focus, help_command="press h")
        overview.footer(self.workspace, len(done))
        self._prompt()

    def _hint(self) -> None:
        if focus := self._focus():
            terminal.say()
            assistance.hint(self.workspace, focus.blocked_by or focus.exercise)
            self._prompt()

    def _list(self) -> None:
        if len(self._verdicts) == len(self.workspace.course.exercises):
            terminal.say()
            overview.table(self.workspace, self._verdicts, brief=True)
            self._prompt()

    def _prompt(self) -> None:
        terminal.say("Watching for a save.   h hint   l list   q quit", dim=True)


def _may_use(name: str, changed: set[str], files: sources.Sources) -> bool:
    """A file that has just gone counts too, so its name is looked for among all that were there."""
    gone = {each: sources.Source("", b"") for each in changed}
    return not changed.isdisjoint(sources.needed_by(name, gone | files))
