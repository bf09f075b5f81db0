"""A program: the statements that an answer needs, in its own file and in all that it imports."""

import ast
import builtins
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field

from nnkata.course.manifest import is_library
from nnkata.run import collect, needs, statements
from nnkata.run.collect import Work
from nnkata.run.sources import Cell, Source
from nnkata.run.statements import ANY_NAME, Statement

PACKAGE = "exercises"
LENT = "_lent"  # the package through which a lent solution is imported
_NUMBERED = "_file_"  # and how any of the learner's files is, whatever its name


@dataclass
class Module:
    source: Source
    statements: list[Statement]
    wanted: set[str] = field(default_factory=set)
    needed: list[Statement] = field(default_factory=list)
    is_open: bool = False  # imported whole, so that any attribute in the program may be its


class Program:
    def __init__(self, work: Work, lent: Mapping[str, Source]) -> None:
        self.work = work
        self.lent = lent
        self.modules: dict[Source, Module] = {}
        self.imported: set[tuple[str, str]] = set()  # of other exercises: each, and a name or ""

    def want(self, source: Source, names: Collection[str]) -> None:
        """Add all that these names of a source need."""
        pending = self._add(source, names)
        while pending:
            for module in pending:
                in_order = not module.source.is_notebook
                module.needed = needs.of(module.statements, module.wanted, in_order)
            asked = [each for module in pending for each in self._imports_of(module)]
            pending = [module for each in asked for module in self._add(*each)]
            words = self._words() if any(each.is_open for each in self.modules.values()) else set()
            for module in [each for each in self.modules.values() if each.is_open]:
                bound = {name for each in module.statements for name in each.binds}
                is_unknown = "getattr" in words or ANY_NAME in words
                offered = words if ANY_NAME in bound else bound if is_unknown else words & bound
                pending += self._add(module.source, offered)

    def find(self, dotted: str, importer: Source, level: int = 0) -> Source | None:
        """The learner's file that an import means: an answer by its exercise, or else a helper."""
        if dotted.startswith(f"{LENT}."):
            return self.lent.get(dotted.removeprefix(f"{LENT}."))
        if dotted.startswith(_NUMBERED) and dotted.removeprefix(_NUMBERED).isdecimal():
            return self.work.sources[int(dotted.removeprefix(_NUMBERED))]
        if not level and is_library(dotted.partition(".")[0]):
            return None
        name = dotted.removeprefix(f"{PACKAGE}.")
        answer = self.work.answers.get(name)
        if name in self.lent and not (answer and _is_readable(answer)):
            return self.lent[name]
        # A solution's imports are all exercises, and no file of the learner's may stand in for one.
        return answer or (None if importer in self.lent.values() else self._helper(name, importer))

    def is_folder(self, dotted: str) -> bool:
        """Whether an import means a folder of the learner's that has no __init__.py."""
        part = f"/{dotted.removeprefix(f'{PACKAGE}.').replace('.', '/')}/"
        if dotted in ("", PACKAGE, LENT):
            return True
        is_own = any(part in f"/{each.path}" for each in self.work.sources)
        return is_own and not is_library(dotted.partition(".")[0])

    def exercise_of(self, source: Source, function: str) -> str | None:
        """The exercise that a function belongs to, as one to write or as a helper in its file."""
        owner = self.work.owners.get(function, "")
        if source in (self.work.answers.get(owner), self.lent.get(owner)):
            return owner
        return None if source.is_notebook else collect.exercise_of(source, self.work.functions)

    def _helper(self, name: str, importer: Source) -> Source | None:
        """The nearest file of that name; but a platform renames a later upload to utils-1.py."""
        *folders, stem = name.split(".")

        def fits(source: Source) -> bool:
            if source.stem == "__init__":
                return f"/{source.folder}".endswith("/".join(["", *folders, stem]))
            is_copy = not source.stem.isidentifier() and collect.original_stem(source.stem) == stem
            in_place = f"/{source.folder}".endswith("/".join(["", *folders]))
            return (source.stem == stem or is_copy) and in_place and source != importer

        def rank(source: Source) -> tuple[object, ...]:
            beside = source.folder == importer.folder
            above = importer.path.startswith(source.folder)
            exact, copy = source.stem == stem, collect.copy_number(source.stem)
            return (
                source.path.endswith(".py"),
                source.upload,
                beside,
                above,
                exact,
                copy,
                -len(source.path),
            )

        named = [each for each in self.work.sources if stem in each.path]
        return max(filter(fits, named), key=rank, default=None)

    def _add(self, source: Source, names: Collection[str]) -> list[Module]:
        """The module, if this asks anything new of it."""
        is_new = source not in self.modules
        if is_new:
            self.modules[source] = Module(source, self._statements(source))
        module = self.modules[source]
        is_new |= not module.wanted.issuperset(names)
        module.wanted.update(names)
        return [module] if is_new else []

    def _statements(self, source: Source) -> list[Statement]:
        every = statements.of(source)
        if source in self.lent.values():
            return every
        every = [each for each in every if not self._imports_itself(each, source)]
        answered = {name for name, answer in self.work.answers.items() if answer == source}
        for exercise in answered - {collect.exercise_of(source, self.work.functions)}:
            for name, other in self.work.elsewhere(exercise).items():
                every.insert(0, _import(f"{_NUMBERED}{self.work.sources.index(other)}", name))
        if source.is_notebook:
            every = needs.without_rebinding(every, self.work.owners)
            bound = {name for each in every for name in each.binds} | vars(builtins).keys()
            unbound = {n for each in every for n in each.reads | each.reads_later} - bound
            every = [
                _import(self.work.owners[n], n)
                for n in unbound
                if self.work.owners.get(n) not in {None, *answered}
            ] + every
        for exercise in self.lent:
            if self.work.answers.get(exercise) == source:
                names = self.work.functions[exercise]
                every = [each for each in every if each.binds.isdisjoint(names)]
                every = [_import(f"{LENT}.{exercise}", name) for name in names] + every
        return every

    def _imports_itself(self, statement: Statement, source: Source) -> bool:
        """As a file does that was made by pasting several answers together."""
        node = statement.node
        if not isinstance(node, ast.ImportFrom) or node.names[0].asname:
            return False
        return self.find(node.module or "", source, node.level) == source

    def _imports_of(self, module: Module) -> Iterator[tuple[Source, list[str]]]:
        for node in [each for statement in module.needed for each in statement.imports]:
            for alias in node.names:
                if isinstance(node, ast.Import):
                    yield from self._opened(alias.name, module.source, 0)
                    continue
                dotted, level = node.module or "", node.level
                self._note(dotted, alias.name)
                if alias.name == ANY_NAME:
                    yield from self._opened(dotted, module.source, level)
                elif found := self.find(dotted, module.source, level):
                    yield found, [alias.name]
                if not is_library(dotted.partition(".")[0]):
                    member = f"{dotted}.{alias.name}".strip(".")
                    yield from self._opened(member, module.source, level)

    def _opened(
        self, dotted: str, importer: Source, level: int
    ) -> Iterator[tuple[Source, list[str]]]:
        self._note(dotted, "")
        if found := self.find(dotted, importer, level):
            self._add(found, [])
            self.modules[found].is_open = True
            yield found, ["__all__"]

    def _note(self, dotted: str, name: str) -> None:
        exercise = dotted.removeprefix(f"{PACKAGE}.").removeprefix(f"{LENT}.")
        if exercise in self.work.functions:
            self.imported.add((exercise, "" if name == ANY_NAME else name))

    def _words(self) -> set[str]:
        return {
            word
            for module in self.modules.values()
            for words in [
                module.wanted,
                *(each.attributes | each.reads | each.reads_later for each in module.needed),
            ]
            for word in words
        }


def _import(module: str, name: str) -> Statement:
    return statements.analysed(ast.parse(f"from {module} import {name}").body[0], Cell(0, ""))


def _is_readable(source: Source) -> bool:
    is_parsed = source.is_notebook or not any(each.error for each in statements.of(source))
    return is_parsed and not source.problem
