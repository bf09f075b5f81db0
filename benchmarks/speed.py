"""Time whole processes, as users run them, beside baselines from the same run."""

import argparse
import os
import platform
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "selftests"))

import time_feedback
import time_grading
import time_labs
import time_site

PARTS = {
    "commands": time_feedback.commands,
    "watch": time_feedback.watch,
    "verify": time_feedback.verify,
    "site": time_site.site,
    "classes": time_grading.classes,
    "large-class": time_grading.large_class,
    "labs": time_labs.labs,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parts = [PARTS[name] for name in parser.parse_args().parts or PARTS]
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    with tempfile.TemporaryDirectory() as temporary:
        for part in parts:
            part(Path(temporary))
