"""What a site holds of a course: what the page shows, and the files that the judge reads."""

import ast
from typing import Any

from nnkata import files
from nnkata.course import bundle, sealing
from nnkata.course.lessons import digest
from nnkata.course.manifest import Course, Exercise
from nnkata.course.recording import Recording, Recordings
from nnkata.run import limits
from nnkata.site import lessons, reports

_REPLAY = "This pass is the replay of cases that were recorded from TensorFlow."
_SEARCH = (
    "To have fresh inputs searched too, download your work, unzip it into this course on a "
    "computer that has TensorFlow, and run `kata` there."
)
_NO_SEARCH = "This exercise has no search of fresh inputs, but grading tries others too."


def for_the_page(course: Course, exercises: list[Exercise]) -> dict[str, Any]:
    """`Course` in web/course.ts describes it."""
    recordings = Recordings(course.exercises)
    chapters = [
        {
            "name": chapter,
            "introduction": course.introductions.get(chapter, ""),
            "exercises": [_exercise(recordings[each.name]) for each in chosen],
        }
        for chapter, members in course.chapters.items()
        if (chosen := [each for each in members if each in exercises])
    ]
    return {
        "title": course.title,
        "chapters": chapters,
        "secondsForACall": limits.CPU_SECONDS,
        "stopped": reports.STOPPED,
        "crashed": reports.CRASHED,
    }


def for_the_judge(course: Course, exercises: list[Exercise]) -> bundle.Bundle:
    """Every recording is sealed, so that no reference or hidden check is ever on a site."""
    recordings = Recordings(course.exercises)
    found = {each.solution_file: _solution(each).encode() for each in exercises if _solution(each)}
    for each in exercises:
        found[each.recording_file] = sealing.sealed(recordings[each.name], for_grading=False).data
    named = {path.relative_to(course.root).as_posix(): data for path, data in found.items()}
    return named | {"pyproject.toml": bundle.manifest_of(course, exercises, is_graded=False)}


def _exercise(recording: Recording) -> dict[str, Any]:
    exercise, about = recording.exercise, recording.verify().about
    summary, _, lesson = (ast.get_docstring(ast.parse(about.stub)) or "").partition("\n\n")
    return {
        "name": exercise.name,
        "isOptional": exercise.optional,
        "summary": " ".join(summary.split()),
        "lesson": [block._asdict() for block in lessons.blocks(lesson)],
        "stub": about.stub,
        "stubDigest": digest(about.stub),
        "hints": about.hints,
        "solution": _solution(exercise),
        "afterAPass": f"{_REPLAY} {_NO_SEARCH if about.sealed else _SEARCH}",
    }


def _solution(exercise: Exercise) -> str:
    return files.read_text(exercise.solution_file) if exercise.solution_file.is_file() else ""
