"""`kata watch`: check on every save, and move on when an exercise passes."""

import queue
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import click

from nnkata.course.manifest import Course
from nnkata.course.recording import Recordings
from nnkata.diagnose import rules  # noqa: F401  (imported now, so that the first failure is quick)
from nnkata.errors import KataError
from nnkata.judge.verdict import Verdict, troubled
from nnkata.learn import hint, listing, news, show, status
from nnkata.learn.watch import keys, saves
from nnkata.learn.watch.ahead import Ahead
from nnkata.learn.workspace import Workspace
from nnkata.process import children
from nnkata.process.remote import Cancelled, RemoteRunner
from nnkata.render import report, terminal
from nnkata.run.collect import collect
from nnkata.run.sources import Source


def watch(course: Course, words: list[str]) -> None:
    """It stays with the exercises and chapters that are named, if any are."""
    children.collect_garbage_seldom()
    state = Watch(course, words)
    with children.ended_with_us(), suppress(KeyboardInterrupt):
        try:
            with keys.listening(state.pressed), saves.watching(course.root, state.saved):
                state.run()
        finally:
            state.close()


class Watch:
    """Other threads only post events. This one handles them, and judges while there are none."""

    def __init__(self, course: Course, words: list[str]) -> None:
        self._course, self._recordings = course, Recordings(course.exercises)
        self._names = [each.name for each in self._recordings.select(course, words)]
        self._events: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._saves = self._saves_read = 0
        self._runner = RemoteRunner(cancelled=lambda: self._saves != self._saves_read)
        self._ahead = Ahead(course, drawn=lambda: self._events.put(lambda: None))
        self._code: dict[str, list[Source]] = {}  # all that each exercise's verdict depends on
        self._verdicts: status.Standing = {}
        self._places: status.Standing = {}  # the same, once located
        self._to_replay: list[str] = []
        self._to_search: list[str] = []
        self._latest = ""  # the exercise that was saved last
        self._unlocked: list[str] = []  # the labs that this save has
        self._on_screen: object = None
        self._running = True

    def saved(self, code: list[Source]) -> None:
        self._saves += 1  # which cancels whatever check is running
        self._events.put(partial(self._read, code, self._saves))

    def pressed(self, key: str) -> None:
        if key == "q":
            self._running = False
            self._saves += 1
        self._events.put({"h": self._hint, "l": self._list, "s": self._skip}.get(key, lambda: None))

    def run(self) -> None:
        terminal.say("Checking your answers...", dim=True)
        self._runner.start()
        while self._running:
            try:
                # Never for ever: on Windows, Ctrl-C does not interrupt a wait.
                self._events.get(timeout=0 if self._to_replay or self._searchable() else 0.2)()
            except queue.Empty:
                with suppress(Cancelled):
                    self._judge()
                self._runner.start()
            if self._code and len(self._verdicts) == len(self._code):
                self._draw()
                self._prepare()

    def close(self) -> None:
        self._runner.stop()
        self._ahead.close()

    def _read(self, code: list[Source], save: int) -> None:
        self._saves_read = save
        work = collect(code, self._recordings.readable)
        self._workspace = Workspace(self._course, self._recordings, work, self._runner)
        self._workspace.select(self._names)
        before, self._code = self._code, {name: work.files_of(name) for name in self._names}
        changed = [name for name, files in self._code.items() if files != before.get(name)]
        own = [name for name in changed if before and self._code[name][:1] != before[name][:1]]
        self._to_replay = list(dict.fromkeys(own + changed + self._to_replay))
        self._to_search = [name for name in self._to_search if name not in changed]
        self._places = {n: each for n, each in self._places.items() if n not in changed}
        if own:
            self._latest, self._unlocked = own[0], []
            terminal.say(f"Checking {self._latest}...", dim=True)

    def _searchable(self) -> list[str]:
        return [name for name in self._to_search if name in self._ahead.ready]

    def _judge(self) -> None:
        """The search of what was just saved comes before the replays of what builds on it."""
        searchable = self._searchable()
        if searchable and (self._latest in searchable or not self._to_replay):
            self._search(self._latest if self._latest in searchable else searchable[0])
        elif self._to_replay:
            name = self._to_replay[0]
            verdict = self._verdicts[name] = self._workspace.status(name)
            del self._to_replay[0]
            if verdict.passed and not self._workspace.is_done(verdict):
                self._to_search.append(name)
            if name == self._latest:
                self._on_screen = None  # a save is answered even if nothing has changed

    def _search(self, name: str) -> None:
        fresh = self._ahead.ready[name]
        if isinstance(fresh, KataError):
            self._verdicts[name] = troubled(name, str(fresh))
        else:
            self._verdicts[name] = self._workspace.replay(name, fresh)
        self._to_search.remove(name)
        if not self._verdicts[name].passed:  # otherwise no case was shown, and they are still fresh
            del self._ahead.ready[name]

    def _prepare(self) -> None:
        urgent = sorted(self._to_search, key=lambda name: name != self._latest)
        focus = [each.exercise for each in [self._focus()] if each]
        rest = sorted(self._verdicts, key=lambda name: self._verdicts[name].passed)
        self._ahead.want(list(filter(self._workspace.can_search, urgent + focus + rest)))

    def _focus(self) -> Verdict | None:
        latest = self._verdicts.get(self._latest)
        if latest and not latest.passed and not self._workspace.is_skipped(self._latest):
            return latest
        return status.current(self._workspace, self._verdicts)

    def _draw(self) -> None:
        if self._latest in self._to_replay:
            return
        waiting = self._latest in self._to_search
        latest, focus = self._verdicts.get(self._latest), None if waiting else self._focus()
        if focus and focus.exercise in self._to_replay:
            return
        done = [n for n, each in self._verdicts.items() if each.passed and n not in self._to_search]
        screen = [each and report.text(each) for each in (latest, focus)], done
        if self._on_screen == screen:
            return
        self._on_screen = screen
        click.clear()
        if latest and waiting:
            terminal.say(report.searching(latest))
        elif latest and latest.passed:
            terminal.show(latest)
        if done and not waiting and not (focus and focus.status == "failed"):
            self._unlocked += news.unlocked_labs(self._workspace)
            news.announce(self._unlocked)
        if focus:
            news.introduce(self._workspace, focus)
            spare = 3 + 2 * bool(latest and latest.passed) + (not self._workspace.has_tensorflow)
            terminal.show(focus, "press h", self._located, spare)
            news.offer_to_skip(self._workspace, focus, "press s")
        show.tell_of_changed_lessons(self._workspace)
        status.footer(self._workspace, self._names, done)
        self._prompt()

    def _located(self, verdict: Verdict) -> Verdict:
        """A save cuts the search short. Its result is kept for when the screen is drawn again."""
        if verdict.exercise not in self._places:
            with suppress(Cancelled, KataError):
                again = self._workspace.replay(verdict.exercise)
                self._places[verdict.exercise] = self._workspace.judge.located(again)
        return self._places.get(verdict.exercise, verdict)

    def _hint(self) -> None:
        if self._code and (focus := self._focus()) and not focus.trouble:
            terminal.say()
            hint.show_next(self._workspace, focus.blocked_by or focus.exercise)
            self._prompt()

    def _skip(self) -> None:
        focus = self._focus() if self._code else None
        if focus and self._course.exercises[focus.exercise].optional and not focus.trouble:
            self._workspace.skip(focus.exercise)

    def _list(self) -> None:
        if self._code and len(self._verdicts) == len(self._code):
            terminal.say()
            listing.table(self._workspace, self._verdicts, brief=True)
            self._prompt()

    def _prompt(self) -> None:
        terminal.say("Watching for a save.   h hint   l list   q quit", dim=True)
