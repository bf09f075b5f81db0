"""Small edits of a learner's expressions, in rounds: the smaller kinds of edit come first."""

import ast
from collections.abc import Callable, Iterator
from itertools import combinations
from typing import NamedTuple

from nnkata.diagnose.snippets import Snippet


class Names(NamedTuple):
    """What an edit may bring in."""

    local: list[str]
    unused: list[str]  # a name that is never read is likely the one that was forgotten
    arrays: list[str]  # the arguments that are
    numbers: list[str]  # the other arguments, and the variables of loops


class Variant(NamedTuple):
    code: str
    between: tuple[ast.AST, ast.AST] | None = None  # where the edit is only the sign between two


_SIGNS: dict[type, str] = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%",
    ast.Pow: "**", ast.MatMult: "@", ast.BitXor: "^", ast.BitAnd: "&", ast.BitOr: "|",
}  # fmt: skip
_COMPARISONS = ["<", "<=", ">", ">=", "==", "!="]
_ALIKE = [
    "sum mean max min prod argmax argmin var std",
    "maximum minimum max min",
    "exp log log2 log10 sqrt square abs sign",
    "floor ceil round int float",
    "zeros ones", "zeros_like ones_like",
    "dot matmul multiply outer",
    "size ndim shape", "len sum max min",
    "append extend", "all any", "tril triu", "T mT", "flatten copy", "inf nan",
    "concatenate stack array",
]  # fmt: skip
_REDUCING = {"sum", "mean", "max", "min", "var", "std", "argmax", "argmin", "prod", "amax", "norm"}
_OPTIONS = [
    *(f"axis={axis}{keep}" for axis in (-1, 0, 1) for keep in ("", ", keepdims=True")),
    *("keepdims=True", "axis=(0, 1, 2)"),
]
_AROUND = [
    *("{} + 1", "{} - 1", "-{}", "{}.T", "{} ** 2", "2 * {}", "{} / 2", "1 - {}", "1 / {}"),
    *(f"__np__.{name}({{}})" for name in ("sqrt", "abs", "exp", "log", "mean", "sum", "array")),
    *("{}.copy()", "list({})", "{}[::-1]", "{}[..., None]", "{}[None]", "{}.flatten()", "int({})"),
    *("{}[:-1]", "{}[1:]", "{}[0]", "{}[-1]", "len({})", "{} * 1.0", "{}.swapaxes(-1, -2)"),
    *("__np__.maximum({}, 0)", "__np__.maximum({}, 1e-7)", "__np__.clip({}, 1e-7, 1 - 1e-7)"),
    *(
        "{0} - __np__.max({0}, axis=-1, keepdims=True)",
        "{}.sum(axis=0)",
        "__np__.ceil({}).astype(int)",
    ),
]


def sign(operator: ast.AST) -> str:
    return _SIGNS.get(type(operator), "+")


def other_signs(operator: ast.AST, right: ast.expr) -> list[str]:
    """A power of anything but a constant could fill the memory."""
    signs = ["+", "-", "*", "/", "//", "@", "%"] + ["**"] * isinstance(right, ast.Constant)
    return [each for each in signs if each != sign(operator)]


def replaced(node: ast.expr, text: Snippet, names: Names) -> Iterator[Variant]:
    """Another operator, constant, name or function."""
    match node:
        case ast.BinOp(left, operator, right):
            for each in other_signs(operator, right):
                yield Variant(f"({text.code(left)}) {each} ({text.code(right)})", (left, right))
        case ast.Compare(left, [_], [right]):
            for each in _COMPARISONS:
                yield Variant(f"({text.code(left)}) {each} ({text.code(right)})", (left, right))
        case ast.BoolOp(operator, [left, right]):
            word = "or" if isinstance(operator, ast.And) else "and"
            yield Variant(f"({text.code(left)}) {word} ({text.code(right)})", (left, right))
        case ast.Constant(bool(flag)):
            yield Variant(str(not flag))
        case ast.Constant(int(number) | float(number)) | ast.UnaryOp(
            ast.USub(), ast.Constant(int(number) | float(number))
        ):
            value = -number if isinstance(node, ast.UnaryOp) else number
            near = [value + 1, value - 1, -value, 0, 1, -1, 2, 0.5]
            near += [float(value), int(min(number, 1e9))]
            near += [1e-7, 1e-3, -1e9] if isinstance(value, float) else []
            for code in dict.fromkeys([*map(repr, near), "-__np__.inf", "None", *names.local]):
                yield Variant(code)
        case ast.Constant(str(word)):
            words = {each.value for each in ast.walk(text.node) if isinstance(each, ast.Constant)}
            others = sorted(each for each in words if isinstance(each, str) and len(each) < 20)
            yield from (Variant(repr(each)) for each in [*others, "constant", "C"] if each != word)
        case ast.Name(name) if name in names.local:
            yield from (Variant(each) for each in [*names.local, "0", "1"] if each != name)
        case ast.Name(name):
            yield from map(Variant, _alike(name))
        case ast.Attribute(owner, name):
            yield from (Variant(f"({text.code(owner)}).{each}") for each in _alike(name))


def dropped(node: ast.expr, text: Snippet, names: Names) -> Iterator[Variant]:
    """A term or an argument less, or the same ones in another order."""
    code = text.code
    match node:
        case ast.BinOp(left, operator, right):
            yield from map(Variant, [code(left), code(right)])
            yield Variant(f"({code(right)}) {sign(operator)} ({code(left)})")
            yield from map(Variant, _regrouped(node, text))
            if isinstance(operator, ast.FloorDiv):  # rounded up instead
                yield Variant(f"-(-({code(left)}) // ({code(right)}))")
        case ast.UnaryOp(_, inner) | ast.Attribute(inner):
            yield Variant(code(inner))
        case ast.IfExp(test, one, other):
            yield from map(
                Variant,
                [code(one), code(other), f"({code(other)}) if ({code(test)}) else ({code(one)})"],
            )
        case ast.BoolOp(_, values):
            yield from (Variant(code(each)) for each in values)
        case ast.Tuple(items) | ast.List(items):
            comma = "," * isinstance(node, ast.Tuple)
            for each in _rearranged([code(item) for item in items]):
                yield Variant(f"({each}{comma})" if comma and each else f"[{each}]")
        case ast.Subscript(owner, index):
            yield Variant(code(owner))
            for each in index_edits(index, text, names):
                yield Variant(f"({code(owner)})[{each}]")
        case ast.Call():
            yield from map(Variant, _with_other_arguments(node, text))


def added(node: ast.expr, text: Snippet, names: Names) -> Iterator[Variant]:
    """An option or a step more, or a term with a name that is never used."""
    own = f"({text.code(node)})"
    if isinstance(node, ast.Call):
        yield from map(Variant, _with_an_option(node, text, names))
    if isinstance(node, (ast.Compare, ast.BoolOp)):
        yield Variant(f"not {own}")
        guards = [f"{name} >= 0" for name in names_in(node) if name in names.local]
        for each in [*guards, *(" and ".join(both) for both in combinations(guards, 2))]:
            yield Variant(f"{own} and {each}")
    elif not isinstance(node, (ast.Constant, ast.Tuple, ast.List, ast.Lambda)):
        yield from (Variant(each.format(own)) for each in _AROUND)
        yield from map(Variant, _terms(own, names.unused))


def scaled(node: ast.expr, text: Snippet, names: Names) -> Iterator[Variant]:
    """A term with an argument's size, or with any number."""
    own = f"({text.code(node)})"
    if isinstance(node, (ast.Constant, ast.Tuple, ast.List, ast.Lambda, ast.Compare, ast.BoolOp)):
        return
    for name in names.arrays:
        for size in (f"{name}.size", f"len({name})", f"{name}.shape[-1]"):
            yield from map(Variant, [f"{own} / {size}", f"{own} * {size}", size])
        yield from map(Variant, [f"{own}.reshape({name}.shape)", f"{name}.shape"])
    yield from map(Variant, _terms(own, names.numbers))
    for name in names.numbers:
        yield from map(Variant, [f"{own}[{name}]", f"{own} * (1 - {name})"])
        if isinstance(node, ast.Name) and node.id != name:
            yield Variant(f"{own} ** {name}")


def combined(node: ast.expr, text: Snippet, names: Names) -> Iterator[Variant]:
    """A term with any other name, or any name in place of it all."""
    if not isinstance(node, (ast.Constant, ast.Tuple, ast.List, ast.Lambda)):
        rest = [each for each in names.local if each not in names.numbers + names.unused]
        yield from map(Variant, _terms(f"({text.code(node)})", rest))
        yield from map(Variant, names.local if not isinstance(node, ast.Name) else [])
        yield from (Variant(f"1 - {each}") for each in names.numbers)


Round = Callable[[ast.expr, Snippet, Names], Iterator[Variant]]
ROUNDS: list[Round] = [replaced, dropped, added, scaled, combined]


def names_in(node: ast.AST) -> list[str]:
    return list(dict.fromkeys(each.id for each in ast.walk(node) if isinstance(each, ast.Name)))


def index_edits(index: ast.expr, text: Snippet, names: Names) -> Iterator[str]:
    parts = index.elts if isinstance(index, ast.Tuple) else [index]
    codes = [ast.unparse(each) for each in parts]
    yield from filter(None, _rearranged(codes))
    for place, part in enumerate(parts):
        others = [":"]
        if len(parts) == 1:
            others += [f"{codes[0]}, :", f":, {codes[0]}", f"..., {codes[0]}"]
        if isinstance(part, ast.Slice):
            low, high = (ast.unparse(each) if each else "" for each in (part.lower, part.upper))
            others += [f"{low}:", f":{high}", f"{low or 1}:{high}", f"{low}:{high or -1}"]
            others += names.numbers
            others += [f"{low}:{low} + ({high})"] * bool(low and high)
        yield from (", ".join([*codes[:place], each, *codes[place + 1 :]]) for each in others)


def _with_other_arguments(call: ast.Call, text: Snippet) -> Iterator[str]:
    if any(isinstance(each, ast.Starred) for each in call.args):
        return
    given = [f"({text.code(each)})" for each in call.args]
    named = [text.code(each) for each in call.keywords]

    def called(*arguments: str) -> str:
        return f"{text.code(call.func)}({', '.join(filter(None, arguments))})"

    yield from given
    if isinstance(call.func, ast.Attribute):
        yield text.code(call.func.value)
    yield from (called(each, *named) for each in _rearranged(given))
    yield from (called(*given, *named[:n], *named[n + 1 :]) for n in range(len(named)))
    match call.args:
        case [ast.BinOp(left, operator, right)]:  # a term moves out
            yield f"{called(f'({text.code(left)})', *named)} {sign(operator)} ({text.code(right)})"


def _with_an_option(call: ast.Call, text: Snippet, names: Names) -> Iterator[str]:
    opening = text.code(call)[:-1].rstrip().rstrip(",")
    if "#" in opening or any(isinstance(each, ast.GeneratorExp) for each in call.args):
        return
    name, is_bare = ast.unparse(call.func).rpartition(".")[2], isinstance(call.func, ast.Name)
    options = _OPTIONS if name in _REDUCING else []
    if name in ("zeros_like", "array", "full", "pad"):
        options = ["dtype=float", "constant_values=-__np__.inf"]
    if name in ("zeros", "empty", "ones"):
        options = [f"dtype={each}.dtype" for each in names.arrays]
    if is_bare or name == "clip":
        options = [*options, *names.local, *(f"{each}={each}" for each in names.local)]
    given = {each.arg for each in call.keywords}
    for option in options:
        is_new = given.isdisjoint(each.partition("=")[0] for each in option.split(", "))
        if is_new and ("=" in option or not given):
            yield f"{opening}{', ' * bool(call.args or given)}{option})"
    if is_bare and name in _REDUCING and call.args:
        yield f"__np__.{name}({text.code(call.args[0])}, axis=-1, keepdims=True)"


def _alike(name: str) -> list[str]:
    groups = [each.split() for each in _ALIKE]
    return list(dict.fromkeys(n for group in groups if name in group for n in group if n != name))


def _terms(own: str, names: list[str]) -> Iterator[str]:
    for name in [each for each in names if f"({each})" != own]:
        yield from (f"{own} {each} {name}" for each in "*/+-")


def _rearranged(codes: list[str]) -> Iterator[str]:
    """With one left out, or with two exchanged."""
    for one in range(min(len(codes), 10)):
        yield ", ".join(codes[:one] + codes[one + 1 :])
        for other in range(one + 1, min(len(codes), 10)):
            swapped = list(codes)
            swapped[one], swapped[other] = codes[other], codes[one]
            yield ", ".join(swapped)


def _regrouped(node: ast.BinOp, text: Snippet) -> Iterator[str]:
    """With its brackets elsewhere."""
    left, outer, right = node.left, sign(node.op), node.right

    def bracketed(part: ast.AST) -> str:
        return f"({text.code(part)})"

    if isinstance(left, ast.BinOp):
        first, second, inner = bracketed(left.left), bracketed(left.right), sign(left.op)
        yield f"{first} {inner} ({second} {outer} {bracketed(right)})"
        yield f"({first} {outer} {bracketed(right)}) {inner} {second}"
    if isinstance(right, ast.BinOp):
        first, second, inner = bracketed(right.left), bracketed(right.right), sign(right.op)
        yield f"({bracketed(left)} {outer} {first}) {inner} {second}"
        yield f"{first} {inner} ({bracketed(left)} {outer} {second})"
    if isinstance(left, ast.UnaryOp) and isinstance(left.op, ast.USub):
        yield f"-({bracketed(left.operand)} {outer} {bracketed(right)})"
    if isinstance(left, ast.Call) and left.args and not isinstance(left.args[0], ast.Starred):
        (start, _), (first_start, first_end) = text.span(left), text.span(left.args[0])
        moved = f"{bracketed(left.args[0])} {outer} {bracketed(right)}"  # a term moves in
        if not isinstance(left.args[0], ast.GeneratorExp):
            yield text.text[start:first_start] + moved + text.text[first_end : text.span(left)[1]]
