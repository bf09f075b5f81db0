"""A course: its order and points, read from pyproject.toml, and where its files are."""

import keyword
import math
import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from nnkata import files
from nnkata.errors import KataError, refuse_unknown, suggestion

FORMAT = 1
ENGINE = Path(__file__).resolve().parent.parent
_DEFAULTS: dict[str, Any] = {
    "format": FORMAT,
    "title": "nnkata",
    "partial_credit": False,
    "pass_mark": 100,
    "chapters": {},
    "points": {},
    "optional": [],
    "introductions": {},
}


@dataclass(frozen=True)
class Exercise:
    name: str
    chapter: str
    points: float
    root: Path
    optional: bool = False

    @property
    def answer_file(self) -> Path:
        return self.root / "exercises" / f"{self.name}.py"

    @property
    def solution_file(self) -> Path:
        return self.root / "solutions" / f"{self.name}.py"

    @property
    def mistakes_file(self) -> Path:
        return self.root / "solutions" / "mistakes" / f"{self.name}.toml"

    @property
    def check_file(self) -> Path:
        return self.root / "tests" / f"test_{self.name}.py"

    @property
    def recording_file(self) -> Path:
        return self.root / "tests" / "recordings" / f"{self.name}.jsonl.gz"


@dataclass(frozen=True)
class Course:
    root: Path
    title: str
    partial_credit: bool
    pass_mark: float
    exercises: dict[str, Exercise]
    introductions: dict[str, str] = field(default_factory=dict)  # by chapter

    def __str__(self) -> str:
        return f"the course {self.title}, in {self.root}"

    @property
    def chapters(self) -> dict[str, list[Exercise]]:
        chapters: dict[str, list[Exercise]] = {}
        for exercise in self.exercises.values():
            chapters.setdefault(exercise.chapter, []).append(exercise)
        return chapters

    def solutions_folder(self) -> Path:
        if not (self.root / "solutions").is_dir():
            raise KataError("This course was handed out without its solutions.")
        return self.root / "solutions"

    def select(self, words: Iterable[str]) -> list[Exercise]:
        """The exercises and chapters named, in the course's order; everything if none is named."""
        chapters = {bare_name(chapter): members for chapter, members in self.chapters.items()}
        chosen: set[Exercise] = set()
        for word in words:
            name = bare_name(word)
            if name not in self.exercises and name not in chapters:
                advice = suggestion(name, [*self.exercises, *chapters])
                raise KataError(f"There is no exercise or chapter called {word!r}.{advice}")
            chosen.update([self.exercises[name]] if name in self.exercises else chapters[name])
        return [each for each in self.exercises.values() if each in chosen or not chosen]


def bare_name(word: str) -> str:
    file_name = word.strip().replace("\\", "/").rpartition("/")[2].lower()
    return file_name.removesuffix(".py").removeprefix("test_").replace("-", "_").replace(" ", "_")


def notebook_name(chapter: str) -> str:
    return "".join(each if each.isalnum() else "_" for each in chapter.lower()) + ".ipynb"


def root_of(start: Path) -> Path | None:
    """The top of the course that holds the folder `start`, if any does."""
    for folder in (start, *start.parents):
        manifest = folder / "pyproject.toml"
        if manifest.is_file() and "nnkata" in files.read_text(manifest) and given_settings(folder):
            return folder
    return None


def find(start: Path) -> Course | None:
    root = root_of(start)
    return load(root) if root else None


def here() -> Course:
    course = find(Path.cwd())
    if course is None:
        raise KataError(
            "There is no course in this folder or above it. Go to your course's folder, or make "
            "one with `kata init my-course` and then `cd my-course`."
        )
    return course


def nearest() -> Course:
    """The course that the user stands in, or else the one that came with the engine."""
    return find(Path.cwd()) or installed()


def for_grading(only: list[str], handed_in: Path | None = None) -> Course:
    """As `nearest`, but a course just below, whose marks would differ, is not passed over."""

    def scheme(course: Course) -> object:
        with suppress(KataError):
            return course.partial_credit, [(e.name, e.points) for e in course.select(only)]
        return None

    course, here = nearest(), Path.cwd()
    for manifest in [] if root_of(here) else sorted(here.glob("*/pyproject.toml")):
        folder = manifest.parent
        is_a_learners = handed_in and folder.is_relative_to(handed_in.resolve())
        if not is_a_learners and root_of(folder) and scheme(load(folder)) != scheme(course):
            raise KataError(
                f"There is no course in this folder, but {files.shown(folder)} holds one. Run "
                "this command inside your course, so that its exercises and points count."
            )
    return course


def installed() -> Course:
    """A wheel carries its course inside the package; an editable install lies inside its course."""
    bundled = ENGINE / "bundled"
    return load(bundled if bundled.is_dir() else ENGINE.parent.parent)


def given_settings(root: Path) -> dict[str, Any]:
    """The [tool.nnkata] table as it is written, without defaults."""
    return dict(files.read_toml(root / "pyproject.toml").get("tool", {}).get("nnkata", {}))


def load(root: Path) -> Course:
    where = f"{files.shown(root / 'pyproject.toml')} [tool.nnkata]"
    given = given_settings(root)
    if given.get("format", FORMAT) != FORMAT:
        raise KataError(f"{where}: format must be {FORMAT}, or else needs a newer nnkata.")
    refuse_unknown(given, _DEFAULTS, where)
    settings = _DEFAULTS | given
    for key, kind, wanted in [
        ("title", str, "text in quotes"),
        ("partial_credit", bool, "true or false"),
        ("chapters", dict, "a table"),
        ("points", dict, "a table"),
        ("optional", list, "a list of exercises"),
        ("introductions", dict, "a table"),
    ]:
        if not isinstance(settings[key], kind):
            raise KataError(f"{where}: {key} must be {wanted}.")
    if not _is_amount(settings["pass_mark"]) or settings["pass_mark"] > 100:
        raise KataError(f"{where}: pass_mark must be a percentage, from 0 to 100.")
    exercises = _exercises(root, settings["chapters"], settings["points"], where)
    exercises = {n: replace(e, optional=n in settings["optional"]) for n, e in exercises.items()}
    openings = {k: " ".join(str(text).split()) for k, text in settings["introductions"].items()}
    marking = settings["partial_credit"], settings["pass_mark"]
    return Course(root, settings["title"], *marking, exercises, openings)


def _exercises(
    root: Path, chapters: dict[str, Any], points: dict[str, Any], where: str
) -> dict[str, Exercise]:
    exercises: dict[str, Exercise] = {}
    for chapter, names in chapters.items():
        if not isinstance(names, list):
            raise KataError(f"{where}: the chapter {chapter} must be a list of exercises.")
        for name in names:
            refuse_bad_name(name, where)
            if name in exercises:
                raise KataError(f"{where}: {name} is listed twice.")
            if not _is_amount(points.get(name, 1)):
                raise KataError(f"{where}: the points of {name} must be a number, 0 or more.")
            exercises[name] = Exercise(name, chapter, points.get(name, 1), root)
    refuse_unknown(points, exercises, f"{where} points")
    return exercises


def refuse_bad_name(name: object, where: str) -> None:
    if not (isinstance(name, str) and name.isidentifier() and name == bare_name(name)):
        raise KataError(f"{where}: {name!r} is no name for an exercise. Write it like soft_plus.")
    if keyword.iskeyword(name) or is_library(name):
        raise KataError(f"{where}: {name!r} is no name for an exercise. Python already uses it.")


def is_library(name: str) -> bool:
    return name == "numpy" or name in sys.stdlib_module_names


def _is_amount(value: object) -> bool:
    return isinstance(value, (int, float)) and not isinstance(value, bool) and 0 <= value < math.inf
