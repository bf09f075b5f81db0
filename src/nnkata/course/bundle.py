"""The files of a course that installs by itself. Only what is listed here goes in."""

from pathlib import Path

import tomlkit

from nnkata import files
from nnkata.course import imports, lending, manifest, sealing
from nnkata.course.manifest import ENGINE, Course, Exercise
from nnkata.course.recording import Recordings

Bundle = dict[str, bytes]  # by path, with forward slashes

_ENGINE_FILES = ["**/*.py", "py.typed", "*/*.txt", "*/autograder/*", "*/templates/*", "*/web/*"]
_SHARED = ["conftest.py", "LICENSE", ".gitattributes"]
_SHARED += [".github/workflows/grade.yml", ".github/workflows/pages.yml"]
_LEARNERS_PAGES = ["docs/learning.md", "docs/labs.md", "docs/site.md"]
_FOR_DOCKER = ["Dockerfile", ".dockerignore"]
_TEMPLATES = ENGINE / "course" / "templates"


def for_grading(course: Course, graded: list[Exercise]) -> Bundle:
    """The engine and the checks, with the solutions that may be lent and no others."""
    recordings, names = Recordings(course.exercises), [each.name for each in graded]
    lent = sorted({each for name in names for each in lending.lendable(name, names, recordings)})
    exercises = with_prerequisites(course, course.select(names + lent))
    bundle = _engine(course, exercises, is_graded=True) | _checks(course, exercises, "autograder")
    return bundle | _read(course.root, [course.exercises[name].solution_file for name in lent])


def for_learning(course: Course, chosen: list[Exercise], solutions: bool) -> Bundle:
    """The engine and the checks, with stubs, the labs that can run, and the manual."""
    exercises = with_prerequisites(course, chosen)
    recordings = Recordings(course.exercises)
    bundle = {f"exercises/{e.name}.py": recordings[e.name].about.stub.encode() for e in exercises}
    bundle |= _engine(course, exercises, is_graded=not solutions)
    bundle |= _checks(course, exercises, "course" if solutions else "handout")
    bundle[".gitignore"] = (_TEMPLATES / "gitignore").read_bytes()
    bundle |= _labs(course, {exercise.name for exercise in exercises})
    bundle |= _matching(_newest(course), ["docs/*.md"] if solutions else _LEARNERS_PAGES)
    if solutions:
        course.solutions_folder()
        bundle |= {} if exercises else {"solutions/.gitkeep": b"", "exercises/.gitkeep": b""}
        bundle |= _matching(_newest(course), _FOR_DOCKER)
        paths = [path for each in exercises for path in (each.solution_file, each.mistakes_file)]
        bundle |= _read(course.root, [path for path in paths if path.exists()])
    return bundle


def with_prerequisites(course: Course, chosen: list[Exercise]) -> list[Exercise]:
    recordings = Recordings(course.exercises)
    earlier = {e.name: recordings.current(e.name).verify().about.prerequisites for e in chosen}
    names = {each for name in earlier for each in (name, *earlier[name])}
    return [each for each in course.exercises.values() if each.name in names]


def engine(package: Path) -> Bundle:
    found = _matching(package, _ENGINE_FILES)
    return {name: data for name, data in found.items() if not name.startswith("bundled/")}


def _checks(course: Course, exercises: list[Exercise], use: str) -> Bundle:
    """A handout's own copy keeps what it has: it was sealed when it was made."""
    recordings, bundle = Recordings(course.exercises), {}
    has_secrets = use != "course" and (course.root / "solutions").is_dir()
    to_seal = sealing.to_seal(course, recordings) if has_secrets else set()
    for each in exercises:
        if each.name in to_seal:
            sealed = sealing.sealed(recordings[each.name], for_grading=use == "autograder")
            bundle[each.check_file] = sealing.PLACEHOLDER
            bundle[each.recording_file] = sealed.data
        else:
            shared = map(each.check_file.with_name, recordings[each.name].about.shared)
            bundle |= {p: p.read_bytes() for p in [*shared, each.check_file, each.recording_file]}
    return {path.relative_to(course.root).as_posix(): data for path, data in bundle.items()}


def _engine(course: Course, exercises: list[Exercise], is_graded: bool) -> Bundle:
    own_engine = _newest(course) / "src" / "nnkata"
    sources = engine(own_engine if own_engine.is_dir() else ENGINE)
    bundle = {f"src/nnkata/{name}": data for name, data in sources.items()}
    bundle |= _matching(course.root, _SHARED)
    bundle["README.md"] = (_TEMPLATES / "README.md").read_bytes()
    bundle["pyproject.toml"] = manifest_of(course, exercises, is_graded)
    return bundle


def _newest(course: Course) -> Path:
    """Where the engine and its manual come from: the course, unless the installed one is newer."""
    return max([course.root, manifest.installed().root], key=_version)


def _version(root: Path) -> list[int]:
    version = files.read_toml(root / "pyproject.toml").get("project", {}).get("version", "0")
    return [int(part) for part in version.split(".") if part.isdecimal()]


def _labs(course: Course, names: set[str]) -> Bundle:
    left_out = course.exercises.keys() - names
    scripts = _matching(course.root, ["labs/*.py"])
    usable = {path: text for path, text in scripts.items() if not imports.of(text) & left_out}
    return usable | _matching(course.root, ["labs/common/*.py", "labs/data/*"]) if usable else {}


def manifest_of(course: Course, exercises: list[Exercise], is_graded: bool) -> bytes:
    document = tomlkit.parse(files.read_text(course.root / "pyproject.toml"))
    if (newest := _newest(course)) != course.root:
        packaging = tomlkit.parse(files.read_text(newest / "pyproject.toml"))
        document["project"] = packaging["project"]
        document["tool"]["hatch"] = packaging["tool"]["hatch"]
    settings, names = document["tool"]["nnkata"], {exercise.name for exercise in exercises}
    for chapter, members in list(settings.get("chapters", {}).items()):
        for name in [name for name in members if name not in names]:
            members.remove(name)
        if not members:
            del settings["chapters"][chapter]
    for name in set(settings.get("points", ())) - names:
        del settings["points"][name]
    for chapter in set(settings.get("introductions", ())) - set(settings.get("chapters", ())):
        del settings["introductions"][chapter]
    # Each exercise of a graded class earns points, so nobody is offered to pass over one.
    for name in [each for each in settings.get("optional", []) if is_graded or each not in names]:
        settings["optional"].remove(name)
    return tomlkit.dumps(document).encode()


def _matching(root: Path, patterns: list[str]) -> Bundle:
    return _read(
        root, [p for pattern in patterns for p in sorted(root.glob(pattern)) if p.is_file()]
    )


def _read(root: Path, paths: list[Path]) -> Bundle:
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}
