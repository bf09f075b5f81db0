"""The one collector: which of a learner's files answers each exercise, by what it defines."""

import ast
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache

from nnkata.course import stub
from nnkata.course.recording import Recording
from nnkata.run import sources
from nnkata.run.sources import Source

_COPY = re.compile(r"(?: ?\(\d+\)|[-_ ]\d+|-[0-9a-f-]{36}|[-_ ]+copy)+$")
_DEFINES = re.compile(
    r"(?m)^(?:[ \t]*|# |>>> |get_ipython.*)(?:def|class) +(\w+)|^(\w+) *= *lambda\b"
)
_ASSIGNS = re.compile(r"(?m)^(\w+) *= ")
_TEST = re.compile(r"(?i)tests?_.*|.*_tests?|conftest|tests?")
_PUT_ASIDE = {"old", "older", "backup", "bak", "draft", "scratch", "untitled", "wrong", "broken"}
_IMPORT = re.compile(r"(?:from[ \t]+[\w.]+[ \t]+import|import)\b(?:[ \t]*\([^)]*|(?:.*\\\n)*.*)")
_WORD = re.compile(r"[^\W\d]\w*")


@dataclass(frozen=True)
class Work:
    """All of one learner's code."""

    sources: list[Source]
    functions: dict[str, list[str]]  # those that the learner writes, by exercise
    answers: dict[str, Source]  # by exercise; it may be a stub
    stubs: set[str] = field(default_factory=set)  # the exercises whose answer is only that

    def has_begun(self, exercise: str) -> bool:
        return exercise in self.answers and exercise not in self.stubs

    def files_of(self, exercise: str) -> list[Source]:
        """An answer, then all that it may import, directly or not. It errs towards too many."""
        if exercise not in self._files:
            found = [self.answers[exercise]] if exercise in self.answers else []
            if found and exercise_of(found[0], self.functions) != exercise:
                found += dict.fromkeys(self.elsewhere(exercise).values())
            for source in found:
                for word in sorted(self._by_word.keys() & imported_words(source)):
                    found += [each for each in self._by_word[word] if each not in found]
            self._files[exercise] = found
        return list(self._files[exercise])

    def mentioned_in(self, code: list[Source]) -> set[str]:
        """The exercises that it may import, by their own names or their functions'."""
        words = self._exercises_by_word.keys()
        named = [word for source in code for word in words & imported_words(source)]
        return {exercise for word in named for exercise in self._exercises_by_word[word]}

    def elsewhere(self, exercise: str) -> dict[str, Source]:
        """Those of an exercise's functions that its answer lacks, and another file defines."""
        lacking = set(self.functions[exercise]) - defined(self.answers[exercise])
        others = [each for each in self.sources if not _TEST.fullmatch(each.stem)]
        return (
            {n: s for s in sorted(others, key=_rank) for n in lacking & defined(s)}
            if lacking
            else {}
        )

    @cached_property
    def owners(self) -> dict[str, str]:
        """The exercise of each function."""
        return {name: each for each, names in self.functions.items() for name in names}

    @cached_property
    def _files(self) -> dict[str, list[Source]]:
        return {}

    @cached_property
    def _exercises_by_word(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for exercise, functions in self.functions.items():
            for word in {exercise, *functions}:
                found.setdefault(word, []).append(exercise)
        return found

    @cached_property
    def by_name(self) -> dict[str | None, list[Source]]:
        return _by_name(self.sources, self.functions)

    @cached_property
    def _by_word(self) -> dict[str, list[Source]]:
        named: dict[str, list[Source]] = {}
        for source in self.sources:
            is_package = source.stem == "__init__"
            stem = source.folder.rpartition("/")[2] if is_package else source.stem
            for word in {stem, original_stem(stem)} - self.answers.keys():
                named.setdefault(word, []).append(source)
        for word, exercises in self._exercises_by_word.items():
            answers = [self.answers[each] for each in exercises if each in self.answers]
            named.setdefault(word, []).extend(answers)
        return named


def collect(found: list[Source], recordings: Mapping[str, Recording]) -> Work:
    functions = {name: recording.to_write for name, recording in recordings.items()}
    named = _by_name(found, recordings)
    written = [
        each for source in found if source.is_notebook for each in sources.written_by(source)
    ]
    # A stub that nobody has touched can answer no other exercise, and need not be read.
    others = [
        s for n, each in named.items() for s in each if not (n and _is_bare(s, recordings[n]))
    ]
    answers, stubs = {}, set()
    bound = cache(lambda: {name for each in others + written for name in _bound(each)})
    for name, recording in recordings.items():
        own = sorted(_named_after(named.get(name, []), name, functions[name]), key=_rank)[::-1]
        begun = [each for each in own if not is_stub(each, recording)]
        best = next((each for each in begun if _is_meant(each, recording)), None)
        for group in (others, written):
            if best is None and bound().intersection(functions[name]):
                defining = (each for each in group if _answers(each, recording, recordings))
                best = max(defining, key=lambda s: (_written(s, recording), _rank(s)), default=None)
        best = best or next(iter(begun), None)  # a file without the functions
        if best is None:
            stubs.add(name)
            showing = (s for s in others if s.is_notebook and defined(s) & set(functions[name]))
            best = own[0] if own else next(showing, None)
        if best:
            answers[name] = best
    return Work(found + written, functions, answers, stubs & answers.keys())


def rivals(work: Work, recording: Recording, recordings: Mapping[str, Recording]) -> list[Source]:
    """Other answers to an exercise, which differ from the one that was chosen."""
    name = recording.exercise.name
    named = [*work.by_name.get(name, ()), *work.by_name.get(None, ())]
    others = [
        s for s in named if s is not work.answers[name] and _answers(s, recording, recordings)
    ]
    if not others:
        return []
    used, chosen = work.files_of(name), _definitions(work.answers[name], recording)
    return [each for each in others if each not in used and _definitions(each, recording) != chosen]


def has_other_versions(source: Source, functions: list[str]) -> bool:
    """Whether a notebook defines one of these functions in more than one way, stubs aside."""
    from nnkata.run import statements

    versions = [
        (name, ast.dump(each.node))
        for each in statements.of(source)
        for name in each.binds.intersection(functions)
        if (each.is_definition or each.error) and not stub.is_unwritten(each.node)
    ]
    return len(set(versions)) > len(dict(versions))


def exercise_of(source: Source, names: Iterable[str]) -> str | None:
    """The exercise that a file is named after, even as `Softmax (2).py` or `softmax-1.ipynb`."""
    return next((each for each in spellings(source.stem) if each in names), None)


@lru_cache(maxsize=1024)
def spellings(stem: str) -> list[str]:
    return [
        re.sub(r"[- ]", "_", each.strip()) for each in (stem.lower(), original_stem(stem.lower()))
    ]


def original_stem(stem: str) -> str:
    return _COPY.sub("", stem[:255])


def copy_number(stem: str) -> int:
    """Browsers and platforms number later copies. One that is called a copy was put aside."""
    mark = stem.lower().removeprefix(original_stem(stem.lower()))
    numbers = re.findall(r"\d+", mark) or ["0"]
    return -1 if "copy" in mark else int(numbers[0]) if len(numbers) == 1 else 99


@lru_cache(maxsize=256)
def defined(source: Source) -> set[str]:
    """The functions that a source seems to define, found without parsing it."""
    return {one or other for one, other in _DEFINES.findall(source.text)}


@lru_cache(maxsize=256)
def imported_words(source: Source) -> set[str]:
    """A notebook needs no import to use another exercise's function, so all its words count."""
    parts = [source.text] if source.is_notebook else _IMPORT.findall(source.text)
    return {word for part in parts for word in _WORD.findall(part)}


def is_stub(source: Source, recording: Recording) -> bool:
    """Whether none of the exercise's functions is begun, whatever else has been edited."""
    if source.problem or _is_bare(source, recording):
        return not source.problem
    if not source.is_notebook and "NotImplementedError" not in source.text:
        return False
    binders = _last_binders(source, recording)
    return (source.is_notebook or bool(binders)) and all(map(stub.is_unwritten, binders))


def unwritten(source: Source, recording: Recording) -> list[str]:
    """The exercise's functions that are still as its stub has them."""
    binders = [] if source.problem else _last_binders(source, recording)
    return [getattr(node, "name", "") for node in binders if stub.is_unwritten(node)]


def _by_name(found: list[Source], names: Iterable[str]) -> dict[str | None, list[Source]]:
    """By the exercise that each is named after, if any."""
    named: dict[str | None, list[Source]] = {}
    for source in found:
        named.setdefault(exercise_of(source, names), []).append(source)
    return named


def _is_bare(source: Source, recording: Recording) -> bool:
    return not source.problem and source.text.strip() == recording.about.stub.strip()


def _is_meant(source: Source, recording: Recording) -> bool:
    """Whether a file is the answer that it is named after. In exercises/, any code is."""
    if source.problem or defined(source) & set(recording.to_write):
        return True
    is_checked = _rank(source)[0] and re.search(r"(?m)^\s*[^\s#]", source.text)
    return bool(is_checked or _last_binders(source, recording))


def _named_after(files: list[Source], name: str, functions: list[str]) -> list[Source]:
    """relu_2.py, which can be imported, is a helper unless it defines the functions."""
    return [
        each
        for each in files
        if each.stem.lower() == name
        or not each.stem.isidentifier()
        or defined(each) & set(functions)
    ]


def _rank(source: Source) -> tuple[object, ...]:
    in_exercises = source.folder.rpartition("/")[2].lower() == "exercises"
    is_checked = in_exercises and source.path.endswith(f"/{original_stem(source.stem)}.py")
    depth, copy = source.path.count("/"), copy_number(source.stem)
    is_script = sources.suffix(source.path) == ".py"
    words = set(re.findall("[a-z]+", source.path.lower()))
    newer = -bool(words & _PUT_ASIDE), "final" in words
    return is_checked, source.upload, newer, in_exercises, -depth, copy, is_script, source.path


def _answers(source: Source, recording: Recording, recordings: Mapping[str, Recording]) -> bool:
    """In another exercise's file, a function of the same name may be only a helper."""
    if _bound(source).isdisjoint(recording.to_write) or _TEST.fullmatch(source.stem):
        return False
    if not _written(source, recording):
        return False
    if exercise_of(source, recordings) in (None, recording.exercise.name):
        return True
    wanted = {_outline(node) for node in ast.parse(recording.about.stub).body} - {()}
    return any(_outline(node) in wanted for node in _last_binders(source, recording))


def _outline(node: ast.stmt) -> tuple[str, ...]:
    if isinstance(node, ast.FunctionDef):
        return node.name, *(each.arg for each in node.args.args)
    return (node.name,) if isinstance(node, ast.ClassDef) else ()


def _written(source: Source, recording: Recording) -> int:
    """How many of the functions it writes: not as stubs, imports or mere numbers."""

    def is_written(node: ast.stmt) -> bool:
        if not isinstance(node, ast.Assign):
            return not stub.is_unwritten(node) and not isinstance(
                node, (ast.Import, ast.ImportFrom)
            )
        parts = list(ast.walk(node.value))
        names = {each.id for each in parts if isinstance(each, ast.Name)}
        return any(isinstance(each, ast.Lambda) for each in parts) or bool(names & defined(source))

    return sum(map(is_written, _last_binders(source, recording)))


@lru_cache(maxsize=256)
def _bound(source: Source) -> set[str]:
    return defined(source).union(_ASSIGNS.findall(source.text))


def _definitions(source: Source, recording: Recording) -> list[str]:
    return [ast.dump(node) for node in _last_binders(source, recording)]


def _last_binders(source: Source, recording: Recording) -> list[ast.stmt]:
    """For each function to write that the source binds, the statement that does so last."""
    from nnkata.run import needs, statements

    every = statements.of(source)
    if source.is_notebook:
        every = needs.without_rebinding(every, recording.to_write)
    last = {
        name: each.node
        for each in every
        for name in (defined(source) if each.error and not source.is_notebook else each.binds)
    }
    return [last[name] for name in recording.to_write if name in last]
