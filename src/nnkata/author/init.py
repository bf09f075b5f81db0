"""`kata init`: laying out a course in a folder, or bringing the one there up to date."""

import json
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomlkit

from nnkata import files
from nnkata.author import draft
from nnkata.course import bundle, lessons, manifest, recording
from nnkata.course.manifest import Course, Exercise
from nnkata.errors import KataError

FORMAT = 1
_RECORD = ".kata-init.json"  # what was asked for, and a digest of each file as it was laid out


def init(folder: Path, only: list[str], solutions: bool, empty: bool) -> Iterator[str]:
    source = _source(folder)
    old = manifest.load(folder) if manifest.root_of(folder) == folder else None
    if old is None and (folder / "pyproject.toml").exists():
        raise KataError(f"{files.shown(folder)} holds another project. Choose a new folder.")
    record = _record(folder)
    has_solutions = (folder / "solutions").is_dir()
    if has_solutions and not solutions:
        raise KataError(f"{files.shown(folder)} has solutions in it. Make the handout elsewhere.")
    # A handout stays a handout, and a selection a selection, without being asked for again.
    # From a newer handout, though, a learner takes all that it has.
    from_handout = not (source.root / "solutions").is_dir()
    solutions &= not from_handout and (has_solutions or record.get("solutions", not old))
    only = only if from_handout else list(dict.fromkeys([*record["only"], *only]))
    empty = (empty or record.get("empty", False)) and not from_handout
    chosen = [] if empty and not only else source.select(only)
    if old:
        chosen += [each for name, each in source.exercises.items() if name in old.exercises]
    if clashes := _clashes(source, old, record) if old else []:
        needs = {e.name: {e.name, *recording.read(e).about.prerequisites} for e in chosen}
        left_out = [name for name in needs if needs[name].intersection(clashes)]
        chosen = [each for each in chosen if each.name not in left_out]
        yield (
            f"This course has its own {', '.join(clashes)}, so it does not get the new "
            f"{', '.join(left_out)}. To get those, rename yours."
        )
    if not from_handout:
        _refuse_unbuilt(source, chosen)
    contents = bundle.for_learning(source, chosen, solutions)
    settings = contents.pop("pyproject.toml")  # last, since it is what makes the folder a course
    contents["pyproject.toml"] = _merged(settings, old, record) if old else settings

    asked = {"format": FORMAT, "only": only, "solutions": solutions, "empty": empty}
    _save(folder, record | asked)  # so that an interrupted run is taken up as it was meant
    answers = {name for name in contents if _is_answer(folder, name, contents[name], old)}
    outdated = [name for name in record["files"] if _is_ours(name) and name not in contents]
    changes = dict.fromkeys(outdated) | {k: v for k, v in contents.items() if k not in answers}
    written = 0
    for each in old.exercises.values() if old else ():
        with suppress(KataError):
            if f"exercises/{each.name}.py" in answers:
                lessons.before_replacing(folder, each.name, recording.read(each).about.stub)
    for name, data in changes.items():
        path = folder / name
        present = files.digest(path.read_bytes()) if path.is_file() else None
        if present == (data if data is None else files.digest(data)) or ".." in name.split("/"):
            continue
        if present and present != record["files"].get(name) and not _is_old_stub(path, old):
            backup = files.back_up(path, (folder / "backups" / name).parent)
            yield f"Your own version of {name} is kept as {files.shown(backup)}"
        path.unlink() if data is None else files.write(path, data)
        written += 1
    digests = {name: files.digest(data) for name, data in contents.items()}
    _save(
        folder,
        asked | {"settings": tomllib.loads(settings.decode())["tool"]["nnkata"], "files": digests},
    )
    count = len(manifest.load(folder).exercises)
    having = "with" if solutions else "without"
    yield f"{files.shown(folder)}: {count} exercises, {having} solutions."
    if old:
        yield f"Files updated from {source.root}: {written}."
        yield from [f"Answers left as they were: {len(answers)}."] * bool(answers)
    else:
        yield "That is a new course, and its README.md tells a learner how to start."
        yield from ["For an instructor, so do docs/authoring.md and docs/grading.md."] * solutions


def _clashes(source: Course, old: Course, record: dict[str, Any]) -> list[str]:
    """The exercises that were written in the folder, under names that the source uses too."""
    return [
        name
        for name, own in old.exercises.items()
        if name in source.exercises
        and record["files"]
        and f"tests/{own.check_file.name}" not in record["files"]
        and own.solution_file.is_file()
        and own.check_file.is_file()
        and len({files.digest(e.check_file.read_bytes()) for e in (own, source.exercises[name])})
        > 1
    ]


def _is_ours(name: str) -> bool:
    """Whether a file goes when the course no longer has it. No exercise ever does."""
    return name.startswith(("src/", "tests/")) and not name.startswith(("tests/test_", "tests/rec"))


def _save(folder: Path, record: dict[str, Any]) -> None:
    files.write(folder / _RECORD, json.dumps(record, indent=1).encode())


def _source(folder: Path) -> Course:
    """The course that the user stands in, unless that is the one to update."""
    for course in (manifest.nearest(), manifest.installed()):
        if course.root != folder:
            return course
    raise KataError(
        "This course cannot be updated from itself. Run `kata init` from inside the newer course, "
        "with this folder as DIR."
    )


def _refuse_unbuilt(source: Course, chosen: list[Exercise]) -> None:
    solutions = draft.read_solutions(source)
    for exercise in bundle.with_prerequisites(source, chosen):
        if why := draft.staleness(recording.read(exercise), solutions):
            raise KataError(f"{exercise.name} is out of date: {why}. Run `kata build` first.")


def _record(folder: Path) -> dict[str, Any]:
    path = folder / _RECORD
    with suppress(OSError, ValueError):  # without it, every file that differs is backed up
        record: dict[str, Any] = json.loads(path.read_bytes())
        files.refuse_newer(record["format"], FORMAT, path)
        return record
    return {"only": [], "settings": {}, "files": {}}


def _is_answer(folder: Path, name: str, new_stub: bytes, old: Course | None) -> bool:
    """Anything in exercises/ that is more than a stub is somebody's work."""
    path = folder / name
    if not name.startswith("exercises/") or not path.exists():
        return False
    text = path.read_bytes()
    is_new = files.digest(text) == files.digest(new_stub)
    return not (is_new or _is_old_stub(path, old))


def _is_old_stub(path: Path, old: Course | None) -> bool:
    with suppress(KataError, KeyError):
        if old and path == old.exercises[path.stem].answer_file:
            return recording.read(old.exercises[path.stem]).is_stub(path.read_bytes())
    return False


def _merged(new: bytes, old: Course, record: dict[str, Any]) -> bytes:
    """The new manifest, with every exercise that the folder had, and any settings made there."""
    document = tomlkit.parse(new)
    settings = document["tool"]["nnkata"]
    own = manifest.given_settings(old.root)
    listed = {name for names in settings.setdefault("chapters", {}).values() for name in names}
    for name in [name for name in old.exercises if name not in listed]:
        settings["chapters"].setdefault(old.exercises[name].chapter, tomlkit.array()).append(name)
    for name, points in own.get("points", {}).items():
        if name not in listed or points != record["settings"].get("points", {}).get(name):
            settings.setdefault("points", {})[name] = points
    for chapter, text in own.get("introductions", {}).items():
        if text != record["settings"].get("introductions", {}).get(chapter):
            settings.setdefault("introductions", {})[chapter] = text
    for key in own.keys() & {"optional", "title", "partial_credit", "pass_mark"}:
        if own[key] != record["settings"].get(key, own[key]):
            settings[key] = own[key]
    return tomlkit.dumps(document).encode()
