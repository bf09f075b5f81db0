"""`kata init`: laying out a course in a folder, or bringing the one there up to date."""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomlkit

from nnkata import files
from nnkata.answers import sources
from nnkata.author.build import staleness
from nnkata.course import bundle, manifest, recording
from nnkata.course.manifest import Course, Exercise
from nnkata.errors import KataError

FORMAT = 1
_RECEIPT = ".kata-init.json"  # what was asked for, and a digest of each file as it was laid out


def lay_out(folder: Path, only: list[str], solutions: bool) -> Iterator[str]:
    source = _source(folder)
    old = manifest.load(folder) if manifest.root_of(folder) == folder else None
    if old is None and (folder / "pyproject.toml").exists():
        raise KataError(f"{files.shown(folder)} holds another project. Choose a new folder.")
    receipt = _receipt(folder)
    has_solutions = (folder / "solutions").is_dir()
    if has_solutions and not solutions:
        raise KataError(f"{files.shown(folder)} has solutions in it. Make the handout elsewhere.")
    # A handout stays a handout, and a selection a selection, without being asked for again.
    # From a newer handout, though, a learner takes all that it has.
    from_handout = not (source.root / "solutions").is_dir()
    solutions = solutions and not from_handout and (has_solutions or not old)
    only = only if from_handout else list(dict.fromkeys([*receipt["only"], *only]))
    chosen = source.select(only)
    if old:
        chosen += [each for name, each in source.exercises.items() if name in old.exercises]
    if not from_handout:
        _refuse_unbuilt(source, chosen)
    contents = bundle.for_learning(source, chosen, solutions)
    if old:
        contents["pyproject.toml"] = _merged(contents["pyproject.toml"], old, receipt)

    answers = {name for name in contents if _is_answer(folder, name, old)}
    written = 0
    for name, data in contents.items():
        path = folder / name
        present = files.digest(path.read_bytes()) if path.is_file() else None
        if name in answers or present == files.digest(data):
            continue
        is_old_stub = name.startswith("exercises/")
        if present and present != receipt["files"].get(name) and not is_old_stub:
            backup = files.back_up(path, (folder / "backups" / name).parent)
            yield f"Your own version of {name} is kept as {files.shown(backup)}"
        files.write(path, data)
        written += 1
    digests = {name: files.digest(data) for name, data in contents.items()}
    settings = manifest.given_settings(source.root)
    text = json.dumps(
        {"format": FORMAT, "only": only, "settings": settings, "files": digests}, indent=1
    )
    files.write(folder / _RECEIPT, text.encode())
    count = len(manifest.load(folder).exercises)
    having = "with" if solutions else "without"
    yield f"{files.shown(folder)}: {count} exercises, {having} solutions."
    if old:
        yield f"Files updated from {source.root}: {written}."
        yield f"Answers left as they were: {len(answers)}."
    else:
        yield "That is a new course, and its README.md says how to start."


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
    solutions = sources.read(source.answers_folder(solutions=True))
    for exercise in bundle.with_prerequisites(source, chosen):
        if why := staleness(recording.read(exercise), solutions):
            raise KataError(f"{exercise.name} is out of date: {why}. Run `kata build` first.")


def _receipt(folder: Path) -> dict[str, Any]:
    path = folder / _RECEIPT
    with suppress(OSError, ValueError):  # without it, every file that differs is backed up
        receipt: dict[str, Any] = json.loads(path.read_bytes())
        if receipt["format"] != FORMAT:
            raise KataError(f"{files.shown(path)} was written by a newer nnkata.")
        return receipt
    return {"only": [], "settings": {}, "files": {}}


def _is_answer(folder: Path, name: str, old: Course | None) -> bool:
    """Anything in exercises/ but the stub that was handed out is somebody's work."""
    path = folder / name
    if not name.startswith("exercises/") or not path.exists():
        return False
    with suppress(KataError, KeyError):
        return not (old and recording.read(old.exercises[path.stem]).is_stub(path.read_bytes()))
    return True


def _merged(new: bytes, old: Course, receipt: dict[str, Any]) -> bytes:
    """The new manifest, with every exercise that the folder had, and any settings made there."""
    document = tomlkit.parse(new)
    settings = document["tool"]["nnkata"]
    own = manifest.given_settings(old.root)
    listed = {name for names in settings["chapters"].values() for name in names}
    for name in [name for name in old.exercises if name not in listed]:
        settings["chapters"].setdefault(old.exercises[name].chapter, tomlkit.array()).append(name)
    for name, points in own.get("points", {}).items():
        if name not in listed or points != receipt["settings"].get("points", {}).get(name):
            settings.setdefault("points", {})[name] = points
    for key in own.keys() & {"title", "partial_credit", "pass_mark"}:
        if own[key] != receipt["settings"].get(key, own[key]):
            settings[key] = own[key]
    return tomlkit.dumps(document).encode()
