import tempfile
from pathlib import Path

import pytest

from driving import Folder
from grading import Autograder


@pytest.fixture(scope="session")
def no_tensorflow(tmp_path_factory):
    """A folder for PYTHONPATH, in whose Python TensorFlow seems not to be installed."""
    folder = tmp_path_factory.mktemp("no_tensorflow")
    (folder / "sitecustomize.py").write_text("import sys\nsys.modules['tensorflow'] = None\n")
    return folder


@pytest.fixture
def course(tmp_path):
    """A small untouched course, whatever has been done to this checkout's exercises."""
    return Folder.course(tmp_path / "course")


@pytest.fixture
def offline(course, no_tensorflow):
    """The same, without TensorFlow."""
    course.environment["PYTHONPATH"] = str(no_tensorflow)
    return course


@pytest.fixture
def gradescope():
    """An empty /autograder. Not tmp_path, which only its owner may enter."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        yield Autograder(Path(folder))


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: it takes long, so only .ci/run runs it")
