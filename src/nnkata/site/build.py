"""`kata site`: fetching Python for the browser, bundling the page, and writing the folder."""

import html
import io
import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path
from string import Template

from nnkata import files
from nnkata.course import bundle
from nnkata.course.bundle import Bundle
from nnkata.course.manifest import ENGINE, Course
from nnkata.course.published import is_published
from nnkata.course.recording import Recordings
from nnkata.errors import KataError
from nnkata.site import contents

FORMAT = 1
_RECORD = ".kata-site.json"  # what was written, so that the next build can replace just that
_WEB = Path(__file__).with_name("web")
_PYODIDE = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]
_UNUSED = shutil.ignore_patterns("tests", "f2py", "*.pyi", "*.pxd", "*.h", "*.a")


def write(course: Course, folder: Path, only: list[str]) -> Iterator[str]:
    recordings = Recordings(course.exercises)
    exercises = bundle.with_prerequisites(course, recordings.select(course, only))
    if not exercises:
        raise KataError("This course has no exercise yet. `kata new NAME` starts one.")
    earlier = _written_before(folder)
    page, python = _built()
    page["course.json"] = json.dumps(contents.for_the_page(course, exercises)).encode()
    page["course.data"] = _zipped(contents.for_the_judge(course, exercises))
    site = _laid_out(course.title, page, python)

    _record(folder, [*earlier, *site])
    for name, data in site.items():
        files.write(folder / name, data)
    for path in [folder / name for name in earlier if name not in site and ".." not in name]:
        path.unlink(missing_ok=True)
        if path.parent.is_dir() and not any(path.parent.iterdir()):
            path.parent.rmdir()
    _record(folder, list(site))

    solved = [each for each in exercises if each.solution_file.is_file()]
    shown = files.shown(folder.resolve())
    yield f"{shown}: {len(exercises)} exercises, {'with' if solved else 'without'} solutions."
    if own := [each.name for each in solved if not is_published(each)]:
        yield f"Anyone who opens it can read your solutions to {', '.join(own)}."
        yield "For a graded class, build it in a handout: kata init HANDOUT --no-solutions"
    yield f'To try it: python -m http.server --bind 127.0.0.1 --directory "{shown}"'


def _laid_out(title: str, page: Bundle, python: Bundle) -> Bundle:
    """Each folder is named after what it holds, so no browser mixes an old site with a new one."""
    parts = {"page": page, "python": python}
    names = {key: f"{key}-{files.digest(*part.values())[:10]}" for key, part in parts.items()}
    index = Template(files.read_text(_WEB / "index.html"))
    site = {f"{names[key]}/{n}": data for key, part in parts.items() for n, data in part.items()}
    # The page comes last, when all that it names is there.
    site["index.html"] = index.substitute(names, title=html.escape(title)).encode()
    return site


def _written_before(folder: Path) -> list[str]:
    if (folder / _RECORD).exists():
        return list(files.read_json(folder / _RECORD, FORMAT)["files"])
    if (folder / "index.html").exists():
        raise KataError(f"{files.shown(folder)} has an index.html of its own. Choose a new folder.")
    return []


def _record(folder: Path, names: list[str]) -> None:
    files.write(folder / _RECORD, json.dumps({"format": FORMAT, "files": names}).encode())


def _built() -> tuple[Bundle, Bundle]:
    """The page's script and style; and Pyodide, with NumPy and the engine."""
    node, npm = shutil.which("node"), shutil.which("npm")
    if not (node and npm):
        raise KataError(
            "`kata site` needs Node.js 20 or later, with its npm, and cannot find it. Install it "
            "from https://nodejs.org. Learners do not need it, nor does any other command."
        )
    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary)
        shutil.copytree(_WEB, work, ignore=shutil.ignore_patterns("node_*"), dirs_exist_ok=True)
        _run("fetch Pyodide and CodeMirror", work, npm, "ci", "--omit=dev", "--ignore-scripts")
        pip = [sys.executable, "-m", "pip", "download", "--only-binary=:all:", *_PYODIDE]
        _run("fetch NumPy", work, *pip, "--no-deps", "-r", "requirements.txt")
        with zipfile.ZipFile(next(work.glob("*.whl"))) as wheel:
            wheel.extractall(work / "wheel")
        shutil.copytree(work / "wheel", work / "packages", ignore=_UNUSED)
        for name, data in bundle.engine(ENGINE).items():
            files.write(work / "packages/nnkata" / name, data)
        _run("build the page", work, node, "build.mjs")
        python = _read(work / "python") | {"packages.data": _zipped(_read(work / "packages"))}
        return _read(work / "page"), python


def _run(purpose: str, folder: Path, *command: str) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        said = "\n".join((done.stdout + done.stderr).strip().splitlines()[-15:])
        raise KataError(f"{Path(command[0]).stem} could not {purpose}:\n{said}")


def _read(folder: Path) -> Bundle:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _zipped(members: Bundle) -> bytes:
    """With no dates. It is never named .zip, which `kata grade` would open, and filters block."""
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return data.getvalue()
