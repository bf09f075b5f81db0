"""The places in a learner's code where a small edit can be tried, in the order to try them."""

import ast
import textwrap
from collections.abc import Iterator
from typing import Any, NamedTuple

from nnkata.diagnose import edits
from nnkata.diagnose.edits import Names, Variant
from nnkata.diagnose.snippets import Snippet, Span
from nnkata.run.outcome import Patch


class Edit(NamedTuple):
    code: str
    shown: Span  # what the learner is pointed to


class Site(NamedTuple):
    snippet: Snippet
    span: Span
    edits: list[Edit]

    def text(self, code: str) -> str:
        return self.snippet.text[: self.span[0]] + code + self.snippet.text[self.span[1] :]

    def patch(self, numbers: list[int]) -> Patch:
        """All these edits in one text, which is compiled once: `__k__` chooses among them."""

        def choice(low: int, high: int) -> str:
            if high - low == 1:
                return self.edits[numbers[low]].code
            middle = (low + high) // 2
            return f"({choice(low, middle)} if __k__ < {middle} else {choice(middle, high)})"

        return Patch(self.text(choice(0, len(numbers))), len(numbers))


def of(snippets: list[Snippet]) -> Iterator[Site]:
    """The smallest kind of edit first; of those the earliest; and on a line, the innermost."""
    names = {snippet: _names(snippet, snippets) for snippet in snippets}
    for variants in edits.ROUNDS:
        for snippet in snippets:
            for statement in snippet.statements_run():
                own = _without_doubling(names[snippet], statement, snippet)
                yield from _in_expressions(statement, snippet, own, variants)
                if variants is edits.dropped and statement is not snippet.node:
                    for span, code in _statement_edits(statement, snippet, own):
                        line = snippet.span(statement)[0], snippet.span(_head(statement))[1]
                        yield Site(snippet, span, [Edit(code, line)])


def _in_expressions(
    statement: ast.stmt, snippet: Snippet, names: Names, variants: edits.Round
) -> Iterator[Site]:
    for node in sorted(_expressions(statement, snippet), key=lambda n: len(snippet.code(n))):
        if _is_callee(node, statement) and variants is not edits.replaced:
            continue
        found = {f"({each.code})": each for each in variants(node, snippet, names)}
        found.pop(f"({snippet.code(node)})", None)
        every = [Edit(code, _shown(node, each, snippet)) for code, each in found.items()]
        # A constant is worked out once, as it is defined, so each edit needs its own text.
        groups = [[each] for each in every] if statement is snippet.node else [every]
        yield from (Site(snippet, snippet.span(node), group) for group in groups if group)


def _names(snippet: Snippet, snippets: list[Snippet]) -> Names:
    nodes = list(ast.walk(snippet.node))
    arguments = [each.arg for each in nodes if isinstance(each, ast.arg) and each.arg != "self"]
    named = [each for each in nodes if isinstance(each, ast.Name)]
    stored = [
        each.id for each in sorted(named, key=snippet.span) if isinstance(each.ctx, ast.Store)
    ]
    constants = [ast.unparse(t) for s in snippets for t in getattr(s.node, "targets", [])]
    fields = [
        ast.unparse(e)
        for e in nodes
        if isinstance(e, ast.Attribute) and isinstance(e.ctx, ast.Store)
    ]
    local = list(dict.fromkeys([*arguments, *stored, *constants, *fields]))
    read = {
        ast.unparse(e)
        for e in nodes
        if isinstance(getattr(e, "ctx", None), ast.Load)
        and isinstance(e, (ast.Name, ast.Attribute))
    }
    counters = [
        each.target.id
        for each in nodes
        if isinstance(each, (ast.For, ast.comprehension)) and isinstance(each.target, ast.Name)
    ]
    arrays = [name for name in arguments if name in snippet.shapes]
    numbers = list(dict.fromkeys(n for n in [*arguments, *counters] if n not in arrays))
    return Names(
        local, [name for name in local if name not in read and name != "_"], arrays, numbers
    )


def _without_doubling(names: Names, statement: ast.stmt, snippet: Snippet) -> Names:
    """`n *= n` or `out += out`, in a loop, would fill the memory in a few rounds."""
    match statement:
        case ast.AugAssign(ast.Name(name)) | ast.Expr(ast.Call(ast.Attribute(ast.Name(name)))):
            pass
        case ast.Assign([ast.Name(name)], value) if name in edits.names_in(value):
            pass
        case _:
            return names
    is_looped = any(
        isinstance(e, (ast.For, ast.While)) and statement in ast.walk(e)
        for e in ast.walk(snippet.node)
    )
    return Names(*([each for each in group if each != name or not is_looped] for group in names))


def _expressions(statement: ast.stmt, snippet: Snippet) -> Iterator[ast.expr]:
    """Those that can stand in brackets by themselves."""
    for node in snippet.parts(statement):
        if not isinstance(node, ast.expr) or isinstance(node, (ast.Slice, ast.Starred)):
            continue
        has_slice = any(isinstance(each, ast.Slice) for each in getattr(node, "elts", []))
        is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        if is_read and not has_slice and snippet.code(node) not in ("np", "math", "self"):
            yield node


def _is_callee(node: ast.expr, statement: ast.stmt) -> bool:
    return any(getattr(each, "func", None) is node for each in ast.walk(statement))


def _shown(node: ast.expr, variant: Variant, snippet: Snippet) -> Span:
    if variant.between:
        start, end = snippet.span(variant.between[0])[1], snippet.span(variant.between[1])[0]
        gap = snippet.text[start:end]
        return end - len(gap.lstrip(" )\n")), start + len(gap.rstrip(" (\n"))
    start, end = snippet.span(node)
    return (end - len(node.attr), end) if isinstance(node, ast.Attribute) else (start, end)


def _head(statement: ast.stmt) -> ast.AST:
    return getattr(statement, "test", None) or getattr(statement, "iter", None) or statement


def _statement_edits(node: ast.stmt, snippet: Snippet, names: Names) -> Iterator[tuple[Span, str]]:
    span, code = snippet.span(node), snippet.code
    match node:
        case ast.AugAssign(target, operator, value):
            own, other = code(target), f"({code(value)})"
            yield span, f"{own} = {other}"
            yield span, f"{own} = {own} {edits.sign(operator)} {other}"
            yield from (
                (span, f"{own} {each}= {other}") for each in edits.other_signs(operator, value)
            )
        case ast.Assign([target], value):
            if isinstance(target, ast.Tuple):
                for each in edits.index_edits(target, snippet, names):
                    yield snippet.span(target), f"({each})"
            else:
                yield from ((span, f"{code(target)} {each}= ({code(value)})") for each in "+-*")
        case ast.Expr(ast.Compare(left, [ast.Eq()], [right])):
            yield span, f"{code(left)} = {code(right)}"
        case ast.Expr(value):
            yield span, f"return {code(value)}"
            read = [name for name in edits.names_in(value) if name in names.local]
            yield from ((span, f"{name} = {code(value)}") for name in read)
        case ast.If(test):
            yield from ((snippet.span(test), each) for each in ("True", "False"))
        case ast.For(target) if isinstance(target, ast.Tuple):
            yield from (
                (snippet.span(target), f"({e})") for e in edits.index_edits(target, snippet, names)
            )
    for stored in [getattr(node, "target", None), *getattr(node, "targets", [])]:
        if isinstance(stored, ast.Subscript):
            for each in edits.index_edits(stored.slice, snippet, names):
                yield snippet.span(stored), f"{code(stored.value)}[{each}]"
        elif isinstance(stored, ast.Name) and not isinstance(node, ast.For):
            yield from ((snippet.span(stored), each) for each in names.local if each != stored.id)
    if not hasattr(node, "body"):
        yield span, "pass"
        if isinstance(node, ast.Expr):  # only if there is something to do it with
            used = {*edits.names_in(node)} & {*names.local}
            yield from ((span, f"len({name}) and {code(node)}") for name in sorted(used))
    elif isinstance(node, (ast.For, ast.While)):  # a sum starts afresh
        sums = [n.target for n in ast.walk(node) if isinstance(n, ast.AugAssign)]
        for name in dict.fromkeys(each.id for each in sums if isinstance(each, ast.Name)):
            yield (span[0], span[0]), f"{name} = 0\n{' ' * node.col_offset}"
    yield from _moves(node, snippet)


def _moves(node: ast.stmt, snippet: Snippet) -> Iterator[tuple[Span, str]]:
    """Into or out of the block beside it, or past the next statement."""

    def whole(statement: ast.stmt) -> tuple[int, int]:
        start, end = snippet.span(statement)
        return start - statement.col_offset, end

    def at(column: int) -> str:
        return textwrap.indent(textwrap.dedent(snippet.text[slice(*whole(node))]), " " * column)

    parent: Any
    after: Any
    for parent in ast.walk(snippet.node):
        for block in (getattr(parent, "body", None), getattr(parent, "orelse", None)):
            if not isinstance(block, list) or node not in block:
                continue
            place, (start, end) = block.index(node), whole(node)
            is_inner = isinstance(parent, (ast.For, ast.While, ast.If))
            if is_inner and place == len(block) - 1 > 0:
                yield (start, end), at(parent.col_offset)
            if is_inner and place == 0 and len(block) > 1 and block is parent.body:
                above = whole(parent)[0]
                yield (above, end), f"{at(parent.col_offset)}\n{snippet.text[above:start]}"
            if place and isinstance(before := block[place - 1], (ast.For, ast.While, ast.If)):
                yield (start, end), at(before.body[0].col_offset)
            for after in block[place + 1 : place + 4]:
                is_loop = isinstance(after, (ast.For, ast.While))
                if is_loop:
                    first = after.body[0]
                    yield (
                        (start, whole(first)[0]),
                        f"{snippet.text[end : whole(first)[0]]}{at(first.col_offset)}\n",
                    )
                yield (
                    (start, whole(after)[1]),
                    f"{snippet.text[end : whole(after)[1]]}\n{at(node.col_offset)}",
                )
