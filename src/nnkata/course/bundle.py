"""The files of a course that installs by itself. Only what is listed here goes in."""

from pathlib import Path

import tomlkit

from nnkata import files
from nnkata.answers import sources
from nnkata.course.manifest import ENGINE, Course, Exercise
from nnkata.course.recording import Recordings

Bundle = dict[str, bytes]  # by path, with forward slashes

_ENGINE_FILES = ["*.py", "py.typed", "grade/autograder/*", "course/templates/*"]
_ENGINE_FILES += [
    f"{part}/*.py" for part in ("answers", "author", "course", "grade", "judge", "learn")
]
_SHARED = ["conftest.py", "LICENSE", ".gitattributes", ".github/workflows/grade.yml"]
_LEARNERS_PAGES = ["docs/learning.md", "docs/labs.md"]
_TEMPLATES = Path(__file__).parent / "templates"


def for_grading(course: Course, chosen: list[Exercise]) -> Bundle:
    """The engine, and the checks of the chosen exercises and their prerequisites."""
    exercises = with_prerequisites(course, chosen)
    own_engine = course.root / "src" / "nnkata"  # which may be newer than the one that is running
    engine = _matching(own_engine if own_engine.is_dir() else ENGINE, _ENGINE_FILES)
    bundle = {f"src/nnkata/{name}": data for name, data in engine.items()}
    bundle |= _read(course.root, [p for e in exercises for p in (e.check_file, e.recording_file)])
    bundle |= _matching(course.root, _SHARED)
    bundle["README.md"] = (_TEMPLATES / "README.md").read_bytes()
    bundle["pyproject.toml"] = _manifest(course, exercises)
    return bundle


def for_learning(course: Course, chosen: list[Exercise], solutions: bool) -> Bundle:
    """That, with stubs, the labs that can run, and the manual."""
    exercises = with_prerequisites(course, chosen)
    recordings = Recordings(course.exercises)
    bundle = for_grading(course, exercises)
    bundle |= {f"exercises/{e.name}.py": recordings[e.name].about.stub.encode() for e in exercises}
    bundle[".gitignore"] = (_TEMPLATES / "gitignore").read_bytes()
    bundle |= _labs(course, {exercise.name for exercise in exercises})
    bundle |= _matching(course.root, ["docs/*.md"] if solutions else _LEARNERS_PAGES)
    if solutions:
        course.answers_folder(solutions=True)
        paths = [path for each in exercises for path in (each.solution_file, each.mistakes_file)]
        bundle |= _read(course.root, [path for path in paths if path.exists()])
    return bundle


def with_prerequisites(course: Course, chosen: list[Exercise]) -> list[Exercise]:
    recordings = Recordings(course.exercises)
    names = [n for e in chosen for n in (e.name, *recordings[e.name].about.prerequisites)]
    return course.select(names)


def _labs(course: Course, names: set[str]) -> Bundle:
    left_out = course.exercises.keys() - names
    scripts = _matching(course.root, ["labs/*.py"])
    usable = {path: text for path, text in scripts.items() if not sources.imports(text) & left_out}
    return usable | _matching(course.root, ["labs/common/*.py", "labs/data/*"]) if usable else {}


def _manifest(course: Course, exercises: list[Exercise]) -> bytes:
    document = tomlkit.parse(files.read_text(course.root / "pyproject.toml"))
    settings, names = document["tool"]["nnkata"], {exercise.name for exercise in exercises}
    for chapter, members in list(settings["chapters"].items()):
        for name in [name for name in members if name not in names]:
            members.remove(name)
        if not members:
            del settings["chapters"][chapter]
    for name in set(settings.get("points", ())) - names:
        del settings["points"][name]
    return tomlkit.dumps(document).encode()


def _matching(root: Path, patterns: list[str]) -> Bundle:
    return _read(
        root, [p for pattern in patterns for p in sorted(root.glob(pattern)) if p.is_file()]
    )


def _read(root: Path, paths: list[Path]) -> Bundle:
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}
