"""The pytest plugin: each check file becomes one test, of the whole exercise.

It is installed as an entry point, and does nothing outside a course. From conftest.py alone it
could not offer `--answers DIR`: pytest would look for that file beside DIR. Every
conftest.py that has been handed out names this module, so it stays where it is.
"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from nnkata.course.manifest import Course


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("nnkata")
    group.addoption("--solutions", action="store_true", help="check solutions/, not exercises/")
    group.addoption("--answers", metavar="DIR", help="check the files in DIR, not exercises/")
    group.addoption("--quick", action="store_true", help="replay only: no search on fresh inputs")


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config: pytest.Config) -> int | None:
    """Start again in the course, if pytest took `--answers DIR` for a test and settled there."""
    if config.option.answers and not config.option.inifilename:
        from nnkata.course import manifest

        root = manifest.root_of(config.invocation_params.dir)
        if root and root != config.rootpath:
            return pytest.main([*config.invocation_params.args, "-c", str(root / "pyproject.toml")])
    return None


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config: pytest.Config) -> None:
    from nnkata.course import manifest
    from nnkata.errors import KataError

    try:
        if course := manifest.find(config.rootpath):
            from nnkata.learn.pytest.collection import CoursePlugin
            from nnkata.run import limits

            limits.use_one_thread()
            config.pluginmanager.register(CoursePlugin(config, course, _folder(config, course)))
    except KataError as error:
        raise pytest.UsageError(str(error)) from None


def _folder(config: pytest.Config, course: Course) -> Path | None:
    if config.option.answers is None:
        return course.solutions_folder() if config.option.solutions else None
    if config.option.solutions:
        raise pytest.UsageError("Give either --solutions or --answers, not both.")
    folder: Path = (config.invocation_params.dir / config.option.answers).resolve()
    if not folder.is_dir():
        raise pytest.UsageError(f"--answers: {config.option.answers} is not a folder.")
    return folder
