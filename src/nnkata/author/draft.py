"""An exercise as its author wrote it, read and found to fit together."""

import ast
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from nnkata import files
from nnkata.author import mistakes, stubs
from nnkata.course import checks, imports, recording
from nnkata.course.manifest import Course, Exercise
from nnkata.errors import KataError
from nnkata.run import modules, sources
from nnkata.run.collect import Work
from nnkata.run.outcome import Stop
from nnkata.run.statements import ANY_NAME

HINT_COUNT = 3

Solutions = dict[str, bytes]  # by exercise


@dataclass(frozen=True)
class Draft:
    exercise: Exercise
    solutions: Solutions
    solution: str
    file: checks.CheckFile
    references: dict[str, Callable[..., Any]]
    catalogue: mistakes.Catalogue
    earlier_functions: dict[str, list[str]]  # by prerequisite

    @property
    def prerequisites(self) -> list[str]:
        return list(self.earlier_functions)

    @property
    def stub(self) -> str:
        return stubs.derive(self.solution, self.references)

    @property
    def summary(self) -> str:
        lesson = ast.get_docstring(ast.parse(self.solution)) or ""
        return " ".join(lesson.partition("\n\n")[0].split())

    @property
    def hints(self) -> list[str]:
        return [" ".join(hint.split()) for hint in self.file.namespace["HINTS"]]

    @property
    def ordinary_tests(self) -> list[str]:
        return [
            name
            for name, value in self.file.namespace.items()
            if name.lower().startswith("test") and callable(value)
        ]

    def work(self, code: str | None = None) -> Work:
        """The solutions that it needs, with `code` in place of its own."""
        name, answers = self.exercise.name, {}
        for each in [name, *self.prerequisites]:
            path = files.shown(self.exercise.solution_file.with_stem(each))
            answers[each] = sources.of_file(path, self.solutions[each])
        if code is not None:
            answers[name] = sources.of_text(answers[name].path, code)
        functions = self.earlier_functions | {
            name: stubs.functions_to_write(self.solution, self.references)
        }
        return Work(list(answers.values()), functions, answers)

    def namespace(self) -> dict[str, Any]:
        """All that the solution defines."""
        name = self.exercise.name
        try:
            return vars(modules.load(self.work(), {name: [ANY_NAME]}, strict=True)[name])
        except (Exception, Stop) as error:
            raise checks.error_in(self.exercise.solution_file, error) from None


def read_solutions(course: Course) -> Solutions:
    return {path.stem: path.read_bytes() for path in course.solutions_folder().glob("*.py")}


def solution_digest(exercise: Exercise, solutions: Solutions) -> str:
    texts = [solutions[name] for name in _needed(exercise, solutions)]
    catalogue = exercise.mistakes_file
    return files.digest(*texts, catalogue.read_bytes() if catalogue.exists() else b"")


def read(course: Course, exercise: Exercise, solutions: Solutions) -> Draft:
    where = files.shown(exercise.solution_file)
    solution = files.read_text(exercise.solution_file)
    try:
        tree = ast.parse(solution)
    except SyntaxError as error:
        raise KataError(f"{where}:{error.lineno}: {error.msg}") from None
    if not ast.get_docstring(tree):
        raise KataError(f"{where} needs a docstring at its top: that is the learner's lesson.")
    file = checks.read(exercise.check_file)
    _refuse_bad_settings(file)
    _refuse_lost_checks(file)
    references = {each.reference.__name__: each.reference for each in file.checks.values()}
    prerequisites = _needed(exercise, solutions)[1:]
    _refuse_later(course, exercise, prerequisites)
    catalogue = mistakes.read(exercise, solution)
    earlier = {name: recording.read(course.exercises[name]).to_write for name in prerequisites}
    draft = Draft(exercise, solutions, solution, file, references, catalogue, earlier)
    _refuse_other_arguments(draft)
    return draft


def _needed(exercise: Exercise, solutions: Solutions) -> list[str]:
    if exercise.name not in solutions:
        raise KataError(f"{files.shown(exercise.solution_file)} is missing.")
    return imports.closure(exercise.name, solutions)


def _refuse_bad_settings(file: checks.CheckFile) -> None:
    where, hints = files.shown(file.path), file.namespace.get("HINTS")
    if hints is None:
        alike = [name for name in file.namespace if name.lower().startswith("hin")]
        advice = f" Is {alike[0]} misspelt?" if alike else ""
        raise KataError(f"{where} has no HINTS, a list of {HINT_COUNT} sentences.{advice}")
    if not (isinstance(hints, list) and [type(hint) for hint in hints] == [str] * HINT_COUNT):
        raise KataError(f"{where}: HINTS must be a list of {HINT_COUNT} sentences.")


def _refuse_lost_checks(file: checks.CheckFile) -> None:
    """A check that is neither named test_... nor built upon would silently never run."""
    tree = ast.parse(files.read_text(file.path))
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    used = {node.id for node in names if isinstance(node.ctx, ast.Load)}
    assigned: set[str] = set()
    for node in sorted(names, key=lambda node: node.lineno):
        if node.col_offset == 0 and isinstance(file.namespace.get(node.id), checks.Check):
            where = f"{files.shown(file.path)}:{node.lineno}"
            if node.id in assigned:
                raise KataError(f"{where}: a second check is called {node.id}. Rename one.")
            if not node.id.startswith("test_") and node.id not in used:
                raise KataError(f"{where}: to count as a check, {node.id} must begin with test_.")
            assigned.add(node.id)


def _refuse_later(course: Course, exercise: Exercise, prerequisites: list[str]) -> None:
    order = list(course.exercises)
    for name in prerequisites:
        if name not in order[: order.index(exercise.name)]:
            problem = "comes later in" if name in order else "is not an exercise in"
            raise KataError(
                f"{files.shown(exercise.solution_file)} imports {name}, which {problem} "
                "pyproject.toml. An exercise may build only on earlier ones."
            )


def _refuse_other_arguments(draft: Draft) -> None:
    namespace, where = draft.namespace(), files.shown(draft.exercise.solution_file)
    for name, reference in draft.references.items():
        if not callable(namespace.get(name)):
            raise KataError(
                f"{files.shown(draft.file.path)} checks {name}, but {where} has no such function."
            )
        theirs, ours = _bare(reference), _bare(namespace[name])
        if theirs != ours:
            raise KataError(
                f"{files.shown(draft.file.path)}: the reference's arguments are {name}({theirs}), "
                f"but in {where} they are {name}({ours}). They must be the same, defaults too."
            )


def _bare(function: Callable[..., Any]) -> str:
    parameters = inspect.signature(function).parameters.values()
    return ", ".join(str(each.replace(annotation=each.empty)) for each in parameters)
