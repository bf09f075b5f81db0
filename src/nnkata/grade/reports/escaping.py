"""Keeping learners' text as text, in each format that it is written to."""

import re
import unicodedata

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
    name = re.sub(r'[\\/:*?"<>|\x00-\x1f]', "_", text)[:60].strip(". ") or "_"
    return f"_{name}" if re.match(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)", name) else name


def workflow_message(text: str) -> str:
    """For a GitHub Actions command, which a line break would end."""
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def workflow_property(text: str) -> str:
    return workflow_message(text).replace(":", "%3A").replace(",", "%2C")
