"""Reporting one learner's marks to GitHub Actions or to GitLab."""

import os
import re
import xml.etree.ElementTree as ET
from pathlib import Path

from nnkata import files
from nnkata.grade.adjustments import TOTAL
from nnkata.grade.reports import escaping
from nnkata.grade.rows import Row
from nnkata.render.report import printable

_LONGEST_ANNOTATION = 3000
_MOST_ANNOTATIONS = 10  # that GitHub shows for a step


def passes(row: Row) -> bool:
    assignment = row.assignment
    return row.scores[TOTAL] * 100 >= assignment.course.pass_mark * assignment.max_score - 1e-9


def headline(row: Row) -> str:
    standing = "meets" if passes(row) else "below"
    return f"{row.standing}: {standing} the pass mark of {row.assignment.course.pass_mark:g}%"


def to_github(row: Row) -> None:
    """Annotate the failing lines, and write the job summary."""
    lines = [
        f"## {headline(row)}",
        "",
        "| exercise | result | points | |",
        "| --- | --- | ---: | --- |",
    ]
    for name, mark in row.record.marks.items():
        said = "" if mark.status in ("passed", "todo") else escaping.markdown(mark.sentence)
        lines.append(
            f"| {name} | {mark.status.replace('todo', 'to do')} | {row.scores[name]:g} | {said} |"
        )
    failed = [(name, mark) for name, mark in row.record.marks.items() if mark.status == "failed"]
    for name, mark in failed[:_MOST_ANNOTATIONS]:
        path = escaping.workflow_property(printable(mark.file or "").partition(", cell ")[0])
        place = f"file={path},line={max(mark.line, 1)}," if path else ""
        message = escaping.workflow_message(mark.feedback[:_LONGEST_ANNOTATION])
        print(f"::error {place}title={name}::{message}")
    if rest := [name for name, _ in failed[_MOST_ANNOTATIONS:]]:
        shown = f"GitHub shows only {_MOST_ANNOTATIONS} annotations."
        note = f"{shown} {len(rest)} more exercises fail: {', '.join(rest)}."
        print(f"::warning title=More failures::{note}")
        lines += ["", note]
    if summary := os.environ.get("GITHUB_STEP_SUMMARY"):
        with Path(summary).open("a", encoding="utf-8") as file:
            file.write("\n".join(lines) + "\n")


def to_gitlab(row: Row, path: Path) -> None:
    """Write a JUnit report, of which GitLab reads only each case's name and text."""
    suite = ET.Element("testsuite", name="nnkata")
    for name, mark in row.record.marks.items():
        chapter = row.assignment.course.exercises[name].chapter
        case = ET.SubElement(suite, "testcase", classname=chapter, name=name)
        if mark.status != "passed":
            kind = "error" if mark.status == "error" else "failure"
            ET.SubElement(case, kind).text = re.sub("[\ufffe\uffff]", "?", mark.feedback)
    files.write(path, ET.tostring(suite, encoding="utf-8", xml_declaration=True))
