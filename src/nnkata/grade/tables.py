"""Reading CSV as spreadsheets save it."""

import csv
import io
import re
from typing import NamedTuple

from nnkata.errors import KataError


class Row(NamedTuple):
    number: int  # as a spreadsheet counts them
    cells: list[str]
    text: str  # as it was saved


def delimiter(header: str) -> str:
    return max(",;\t", key=lambda each: len(next(csv.reader([header], delimiter=each), [])))


def rows(text: str, delimiter: str, where: str) -> list[Row]:
    lines = io.StringIO(text, newline="").readlines()
    reader, found, start = csv.reader(lines, delimiter=delimiter, strict=True), [], 0
    csv.field_size_limit(2**24)
    try:
        for number, cells in enumerate(reader, start=1):
            found.append(Row(number, cells, "".join(lines[start : reader.line_num])))
            start = reader.line_num
    except csv.Error:
        raise KataError(
            f"{where}, row {len(found) + 1}: a quotation mark is out of place."
        ) from None
    return found


def number(cell: str) -> float | None:
    """With a decimal point or a decimal comma."""
    text = cell.strip()
    return float(text.replace(",", ".")) if re.fullmatch(r"\d+[.,]?\d*|[.,]\d+", text) else None
