"""feedback.zip: each learner's report, named as Canvas's re-upload or Moodle's import needs."""

import io
import json
import re
import zipfile

from nnkata.grade.intake.platforms import Address
from nnkata.run.sources import suffix


def entry(name: str, address: Address, text: str) -> tuple[str, bytes] | None:
    """None if the platform has no way to reach this learner."""
    if address.attachment:
        # Canvas takes the first two numbers between underscores for the user and the attachment.
        who = re.sub(r"[\W\d_]", "", name) or "learner"
        whose = (
            f"anon_{address.anonymous_id}" if address.anonymous_id else f"{who}_{address.canvas_id}"
        )
        kind = suffix(address.attachment_name)
        return f"{whose}_{address.attachment}_feedback{kind}", _as(kind, text)
    if address.moodle_id:
        return f"{address.moodle_folder}/feedback.txt", text.encode()
    return None


def _as(kind: str, text: str) -> bytes:
    """Canvas shows the file under the name of the learner's own, so it must open as that would."""
    if kind == ".py":
        return "".join(
            f"# {line}".rstrip() + "\n" for line in ["", "", *text.splitlines()]
        ).encode()
    if kind == ".ipynb":
        cell = {"cell_type": "raw", "metadata": {}, "source": text}
        return json.dumps(
            {"nbformat": 4, "nbformat_minor": 0, "metadata": {}, "cells": [cell]}
        ).encode()
    if kind == ".zip":
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as file:
            file.writestr("feedback.txt", text)
        return packed.getvalue()
    return text.encode()
