"""Reporting one learner's marks to GitHub Actions."""

import os
from pathlib import Path

from nnkata.grade.marking import Assignment, Marks
from nnkata.grade.reports import escaping
from nnkata.render import report as reports

_LONGEST_ANNOTATION = 3000


def report(assignment: Assignment, marks: Marks) -> bool:
    """Annotate each failing line and write the job summary. Return whether the learner passes."""
    score = assignment.total(marks.verdicts)
    mark = assignment.course.pass_mark
    passes = score * 100 >= mark * assignment.max_score - 1e-9
    standing = "meets" if passes else "below"
    headline = f"{score:g} of {assignment.max_score:g}: {standing} the pass mark of {mark:g}%"
    lines = [f"## {headline}", "", "| exercise | result | points | |", "| --- | --- | ---: | --- |"]
    for verdict in marks.verdicts:
        said = "" if verdict.status in ("passed", "todo") else reports.sentence(verdict)
        result = verdict.status.replace("todo", "to do")
        points = assignment.score(verdict)
        lines.append(f"| {verdict.exercise} | {result} | {points:g} | {escaping.markdown(said)} |")
        if verdict.status == "failed":
            path = escaping.workflow_property(reports.printable(verdict.place.path))
            message = escaping.workflow_message(reports.text(verdict)[:_LONGEST_ANNOTATION])
            line = 1 if verdict.place.cell else max(verdict.place.line, 1)
            place = f"file={path},line={line}," if path else ""
            print(f"::error {place}title={verdict.exercise}::{message}")
    if summary := os.environ.get("GITHUB_STEP_SUMMARY"):
        with Path(summary).open("a", encoding="utf-8") as file:
            file.write("\n".join(lines) + "\n")
    print(headline)
    return passes
