"""An exercise as its author wrote it, read and found to fit together."""

import ast
import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from nnkata import files
from nnkata.author import drivers, mistakes, stubs
from nnkata.course import check_file, checks, imports, recording, stub
from nnkata.course.manifest import Course, Exercise
from nnkata.course.recording import Driver, Recording
from nnkata.errors import KataError
from nnkata.prose import listed
from nnkata.run import modules, sources
from nnkata.run.collect import Work
from nnkata.run.outcome import Stop
from nnkata.run.statements import ANY_NAME

Solutions = dict[str, bytes]  # by exercise


@dataclass(frozen=True)
class Draft:
    exercise: Exercise
    solutions: Solutions
    solution: str
    file: check_file.CheckFile
    references: dict[str, Callable[..., Any]]  # by the function or driver that the cases call
    drivers: dict[str, Driver]
    catalogue: mistakes.Catalogue
    earlier_functions: dict[str, list[str]]  # by prerequisite

    @property
    def prerequisites(self) -> list[str]:
        return list(self.earlier_functions)

    @property
    def checked(self) -> list[str]:
        """The solution's functions and classes that the checks use."""
        direct = [name for name in self.references if name not in self.drivers]
        return direct + [name for each in self.drivers.values() for name in each.uses]

    @property
    def to_write(self) -> list[str]:
        return stubs.to_write(self.solution, self.checked)

    @property
    def stub(self) -> str:
        return stubs.derive(self.solution, self.checked)

    @property
    def summary(self) -> str:
        lesson = ast.get_docstring(ast.parse(self.solution)) or ""
        return " ".join(lesson.partition("\n\n")[0].split())

    @property
    def hints(self) -> list[str]:
        return [" ".join(hint.split()) for hint in self.file.namespace.get("HINTS", [])]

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
        functions = self.earlier_functions | {name: self.to_write}
        return Work(list(answers.values()), functions, answers)

    def namespace(self) -> dict[str, Any]:
        """All that the solution defines."""
        name = self.exercise.name
        try:
            return vars(modules.load(self.work(), {name: [ANY_NAME]}, strict=True)[name])
        except (Exception, Stop) as error:
            raise check_file.error_in(self.exercise.solution_file, error) from None


def read_solutions(course: Course) -> Solutions:
    return {path.stem: path.read_bytes() for path in course.solutions_folder().glob("*.py")}


def staleness(old: Recording, solutions: Solutions) -> str | None:
    if not old.is_current:
        return (
            f"{' or '.join([files.shown(old.exercise.check_file), *old.about.shared])} has changed"
        )
    if old.about.solution_digest != solution_digest(old.exercise, solutions):
        return "its solution, a prerequisite's solution or its mistakes have changed"
    return None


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
    file = check_file.read(exercise.check_file)
    _refuse_bad_settings(file)
    _refuse_lost_checks(file)
    references = {each.function: each.reference for each in file.checks.values()}
    lifted = {c.function: drivers.lift(c.driver) for c in file.checks.values() if c.driver}
    prerequisites = _needed(exercise, solutions)[1:]
    _refuse_later(course, exercise, prerequisites)
    catalogue = mistakes.read(exercise, solution)
    earlier = {name: recording.read(course.exercises[name]).to_write for name in prerequisites}
    draft = Draft(exercise, solutions, solution, file, references, lifted, catalogue, earlier)
    _refuse_other_arguments(draft)
    _refuse_unchecked(draft, tree)
    return draft


def _needed(exercise: Exercise, solutions: Solutions) -> list[str]:
    if exercise.name not in solutions:
        raise KataError(f"{files.shown(exercise.solution_file)} is missing.")
    return imports.closure(exercise.name, solutions)


def _refuse_bad_settings(file: check_file.CheckFile) -> None:
    where, hints = files.shown(file.path), file.namespace.get("HINTS")
    if hints is None and (alike := [n for n in file.namespace if n.upper() in ("HINT", "HINTS")]):
        raise KataError(f"{where} has no HINTS. Is {alike[0]} misspelt?")
    if hints is not None and not (isinstance(hints, list) and all(type(h) is str for h in hints)):
        raise KataError(f"{where}: HINTS must be a list of sentences.")


def _refuse_lost_checks(file: check_file.CheckFile) -> None:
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
    checks_path = files.shown(draft.file.path)
    for name in draft.checked:
        if not callable(namespace.get(name)):
            raise KataError(f"{checks_path} checks {name}, but {where} does not define it.")
    for each in draft.file.checks.values():
        name, theirs = each.function, _bare(each.reference)
        ours = _bare(each.driver).partition(", ")[2] if each.driver else _bare(namespace[name])
        if theirs != ours:
            other = "the driver's, after the answer," if each.driver else f"in {where} they"
            raise KataError(
                f"{checks_path}: the reference's arguments are {name}({theirs}), "
                f"but {other} are {name}({ours}). They must be the same, defaults too."
            )
        if each.reference is not draft.references[name] or (name in draft.drivers) != bool(
            each.driver
        ):
            raise KataError(f"{checks_path}: {name} has two references. Give each its own driver.")
        if each.driver and name in draft.checked:
            raise KataError(f"{checks_path}: the driver {name} needs a name that the answer lacks.")


def _refuse_unchecked(draft: Draft, tree: ast.Module) -> None:
    """What the learner writes must be checked, and what is checked must be theirs to write."""
    where, lines = files.shown(draft.exercise.solution_file), draft.solution.splitlines()
    nodes = list(ast.walk(tree))
    used = {each.id for each in nodes if isinstance(each, ast.Name)}
    used |= {each.attr for each in nodes if isinstance(each, ast.Attribute)}
    used |= {word for d in draft.drivers.values() for word in re.findall(r"\w+", d.code)}
    used |= {*draft.checked, *re.findall(r"[\"'](\w+)[\"']", files.read_text(draft.file.path))}
    for node in [each for each in tree.body if isinstance(each, stubs.Definition)]:
        if not stubs.is_given(node, lines):
            for each in [node, *(stub.methods(node) if isinstance(node, ast.ClassDef) else [])]:
                if not (each.name in used or each.name[0] == "_" or stubs.is_given(each, lines)):
                    raise KataError(
                        f"{where}:{each.lineno}: nothing checks or uses {each.name}. Give it a "
                        "check, or mark it `# given`."
                    )
    for name in draft.references:
        uses = set(draft.drivers[name].uses if name in draft.drivers else [name])
        called = {
            each.id
            for node in tree.body
            if getattr(node, "name", "") in uses
            for each in ast.walk(node)
            if isinstance(each, ast.Name)
        }
        if (uses | called).isdisjoint(draft.to_write):
            raise KataError(
                f"{where}: {listed(sorted(uses))} is checked, but is marked `# given` or "
                "is no `def` or `class`, so the learner would have nothing to write."
            )


def _bare(function: Callable[..., Any]) -> str:
    parameters = inspect.signature(function).parameters.values()
    bare = inspect.Signature([each.replace(annotation=each.empty) for each in parameters])
    return str(bare)[1:-1]
