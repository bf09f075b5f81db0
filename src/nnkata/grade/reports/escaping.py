"""Keeping learners' text as text, in each format that it is written to."""

import re
import unicodedata
from itertools import count

from nnkata.render.report import printable


def cell(text: str) -> str:
    """For CSV: a spreadsheet runs a cell that begins like a formula."""
    start = unicodedata.normalize("NFKC", text.lstrip(" ")[:1])
    text = printable(text)
    return f"'{text}" if start and start[0] in "=+-@\t\r\n" else text


def markdown(text: str) -> str:
    one_line = " ".join(printable(text).split())
    return re.sub(
        r"([\\`*\[\]<>|#~&$!@]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.)", r"\\\1", one_line
    )


def file_name(text: str) -> str:
    """A name that every system accepts."""
    name = (
        re.sub(r'[\\/:*?"<>|\x00-\x1f]', "_", text)
        .encode()[:120]
        .decode(errors="ignore")[:60]
        .strip(". ")
        or "_"
    )
    return f"_{name}" if re.match(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)", name) else name


def unique_file_name(text: str, taken: set[str]) -> str:
    """Unique even where letter case is ignored. It is added to `taken`."""
    stem = file_name(text)
    spellings = (f"{stem} ({number})" if number > 1 else stem for number in count(1))
    name = next(each for each in spellings if each.casefold() not in taken)
    taken.add(name.casefold())
    return name


def unique_path(path: str, taken: set[str]) -> str:
    """For a Python file. Only its own folder is kept, so that no path grows too long."""
    *folders, name = path.split("/")
    stem = unique_file_name(name.rpartition(".")[0], taken)
    return "/".join([*(file_name(each).replace(".", "_") for each in folders[-1:]), f"{stem}.py"])


def workflow_message(text: str) -> str:
    """For a GitHub Actions command, which a line break would end."""
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def workflow_property(text: str) -> str:
    return workflow_message(text).replace(":", "%3A").replace(",", "%2C")
