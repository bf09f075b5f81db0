"""Sealed exercises: handed out as a recording alone, since a reference is often the answer."""

from dataclasses import replace

from nnkata.course import recording
from nnkata.course.manifest import Course
from nnkata.course.published import is_published
from nnkata.course.recording import Recording, Recordings

# In place of the check file, so that pytest still has a file to be given.
PLACEHOLDER = b'"""This exercise is judged by its file in recordings/."""\n'


def to_seal(course: Course, recordings: Recordings) -> set[str]:
    """The instructor's own, those with a hidden check, and any that imports a file of theirs."""
    readable = recordings.readable
    published = {name for name, each in course.exercises.items() if is_published(each)}
    sealed = {name for name, each in readable.items() if name not in published or each.about.hidden}
    open_files = {course.exercises[name].check_file.name for name in published - sealed}
    secret_files = {
        file
        for name in sealed
        for file in (course.exercises[name].check_file.name, *readable[name].about.shared)
    }
    return sealed | {
        name
        for name, each in readable.items()
        if (secret_files - open_files) & {*each.about.shared}
    }


def sealed(whole: Recording, for_grading: bool) -> Recording:
    """An autograder keeps the drivers of the hidden checks, whose cases it has apart."""
    about, called = whole.about, {name for check in whole.checks for name in check.functions}
    if not for_grading:
        about = replace(
            about,
            functions={name: each for name, each in about.functions.items() if name in called},
            drivers={name: each for name, each in about.drivers.items() if name in called},
            hidden=0,
        )
    about = replace(about, sealed=True, shared=[], ordinary_tests=[], to_write=whole.to_write)
    return recording.make(whole.exercise, about, whole.checks, whole.mistakes, whole.pairs)
