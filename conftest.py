"""Hands the check files in tests/ to nnkata, which judges the answers in exercises/."""

from importlib.util import find_spec

import pytest

if find_spec("nnkata") is None:
    raise pytest.UsageError("nnkata is not installed in this Python. README.md has the command.")

pytest_plugins = ["nnkata.learn.plugin"]
