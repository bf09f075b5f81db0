"""Drawing the cases of searches to come, while the learner is still writing."""

import threading
from collections.abc import Callable

from nnkata.course.fresh import Fresh
from nnkata.course.manifest import Course
from nnkata.errors import KataError
from nnkata.process.drawer import Drawer


class Ahead:
    def __init__(self, course: Course, drawn: Callable[[], None]) -> None:
        self.ready: dict[str, Fresh | KataError] = {}
        self._course, self._drawn = course, drawn
        self._drawer = Drawer()
        self._wanted: list[str] = []
        self._awake = threading.Event()
        threading.Thread(target=self._draw, name="ahead", daemon=True).start()

    def want(self, names: list[str]) -> None:
        """The most urgent first."""
        self._wanted = names
        self._awake.set()

    def close(self) -> None:
        self.want([])
        self._drawer.close()

    def _draw(self) -> None:
        while self._awake.wait():
            self._awake.clear()
            while name := next((each for each in self._wanted if each not in self.ready), None):
                try:
                    self.ready[name] = self._drawer.draw(self._course.exercises[name].check_file)
                except KataError as error:
                    self.ready[name] = error
                self._drawn()
