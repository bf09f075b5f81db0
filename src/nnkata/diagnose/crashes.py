"""Explaining a crash from the exception's class, the expression that failed, and its values.

No rule reads the exception's message, whose words change between versions.
"""

import ast
import math
from collections.abc import Callable, Sequence
from difflib import get_close_matches

import numpy as np

from nnkata.judge.verdict import Diagnosis, Said
from nnkata.run.outcome import Fault, Part

_ELSEWHERE = {  # what other libraries and textbooks call it
    "ln": "log", "dim": "axis", "keepdim": "keepdims", "view": "reshape", "permute": "transpose",
    "numel": "size", "clamp": "clip", "cat": "concatenate", "clone": "copy", "t": "T",
    "unsqueeze": "np.expand_dims", "length": "len", "len": "len", "rank": "ndim",
}  # fmt: skip
OF_THE_LANGUAGE = {
    *("bare-e", "missing-import", "unknown-name", "unknown-attribute", "caret", "round-brackets"),
    *("square-brackets", "not-callable", "not-called", "pytorch-spelling", "misspelt-keyword"),
    *("max-for-maximum", "math-on-an-array", "shape-unbracketed", "swapped-arguments"),
    *("compares-arrays", "raise-for-return"),
}
_WHOLE_ARRAY = "asks for one yes or no about a whole array"


class Scene:
    def __init__(self, error: str, parts: Sequence[Part]) -> None:
        self.error = error
        self.nearest = "".join(parts[0].names) if parts else ""
        self._parts = {each.code: each for each in parts[1:]}
        try:
            [top] = ast.parse(parts[0].code).body
            self.node: ast.AST = top.value if isinstance(top, ast.Expr) else top
        except (IndexError, SyntaxError, ValueError, RecursionError):
            self.node = ast.Pass()

    def __getitem__(self, node: ast.AST) -> Part:
        code = ast.unparse(node)
        return self._parts.get(code, Part(code, ""))

    @property
    def others(self) -> list[Part]:
        return list(self._parts.values())

    def operands(self) -> tuple[Part, Part] | None:
        match self.node:
            case ast.BinOp(a, _, b) | ast.AugAssign(a, _, b) | ast.Compare(a, _, [b]):
                return self[a], self[b]
            case ast.Call(ast.Attribute(a, "dot"), [b]) | ast.Call(ast.Attribute(), [a, b]):
                return self[a], self[b]
        return None

    @property
    def callee(self) -> str:
        return ast.unparse(self.node.func) if isinstance(self.node, ast.Call) else ""


def explain(fault: Fault, parts: Sequence[Part]) -> Diagnosis:
    scene = Scene(fault.error, parts)
    for errors, rule in _RULES:
        if fault.error in errors.split() and (said := rule(scene)):
            return Diagnosis(*said)
    text = _BY_CLASS.get(fault.error, f"Your code raises {fault.error or 'NotImplementedError'}.")
    return Diagnosis(f"raises-{fault.error}", text, is_cause=False)


def _code(part: Part, otherwise: str = "a value") -> str:
    return f"`{part.code}`" if len(part.code) <= 24 and part.code.count(" ") < 5 else otherwise


def _shapes(one: Part, other: Part) -> str:
    first, second = _code(one, "One"), _code(other, "the other")
    return f"{first} has the shape {one.shape}, and {second} {other.shape}."


def _unknown_name(scene: Scene) -> Said:
    name = getattr(scene.node, "id", "")
    if not name:
        return None
    if scene.error == "UnboundLocalError":
        return (
            "unset-name",
            f"On this input, `{name}` is read before any line has given it a value.",
        )
    if name == "e":
        return "bare-e", "Python has no `e`. NumPy writes e to the power of x as np.exp(x)."
    if name in ("np", "numpy", "math"):
        statement = "import numpy as np" if name == "np" else f"import {name}"
        return "missing-import", f"`{name}` has not been imported. Begin with `{statement}`."
    if callable(getattr(np, real := _ELSEWHERE.get(name, name), None)) and len(name) > 1:
        return "unknown-name", f"`{name}` has no value here. Did you mean np.{real}?"
    advice = (
        f"Did you mean `{scene.nearest}`?" if scene.nearest else "Is a line or an import missing?"
    )
    return "unknown-name", f"`{name}` has no value here. {advice}"


def _unknown_attribute(scene: Scene) -> Said:
    if not isinstance(scene.node, ast.Attribute):
        return None
    owner, name = scene[scene.node.value], scene.node.attr
    if owner.kind in ("list", "tuple", "number") and hasattr(np.ndarray, name):
        what = "a plain number" if owner.kind == "number" else f"a Python {owner.kind}"
        return (
            "not-an-array",
            f"{_code(owner, 'This')} is {what} here, but `.{name}` belongs to arrays.",
        )
    real = _ELSEWHERE.get(name) or scene.nearest
    if owner.kind == "array" and name not in _ELSEWHERE and callable(getattr(np, name, None)):
        real = f"np.{name}"
    if owner.kind == "module":
        advice = f" Did you mean {owner.code}.{real.removeprefix('np.')}?" if real else ""
        return "unknown-attribute", f"There is no {owner.code}.{name}.{advice}"
    whose = "A NumPy array" if owner.kind == "array" else _code(owner, "This object")
    advice = f" Did you mean `{real}`?" if real else ""
    return ("unknown-attribute", f"{whose} has no `{name}`.{advice}") if owner.kind else None


def _none(scene: Scene) -> Said:
    inner = [scene[each] for each in ast.iter_child_nodes(scene.node) if isinstance(each, ast.expr)]
    for part in inner if not isinstance(scene.node, ast.Tuple) else scene.others:
        if part.kind == "None" and part.code != "None":
            return (
                "uses-none",
                f"{_code(part, 'A value')} is None here, and is used as if it held something.",
            )
    return None


def _objects(scene: Scene) -> Said:
    for part in [each for each in scene.others if (each.kind, each.dtype) == ("array", "O")]:
        return (
            "array-of-objects",
            f"{_code(part, 'An array here')} holds Python objects, not floats. np.frompyfunc makes "
            "such arrays, perhaps in an earlier exercise. `.astype(float)` there mends it.",
        )
    return None


def _caret(scene: Scene) -> Said:
    is_xor = isinstance(getattr(scene.node, "op", None), ast.BitXor)
    return ("caret", "In Python, ^ is not a power. A power is written **.") if is_xor else None


def _not_callable(scene: Scene) -> Said:
    if not isinstance(scene.node, ast.Call):
        return None
    callee, attribute = scene[scene.node.func], getattr(scene.node.func, "attr", "")
    if callee.kind not in ("array", "list", "tuple", "number"):
        return None
    if attribute in ("shape", "size") and scene.node.args:
        return (
            "round-brackets",
            "The size of an axis is written with square brackets, as in `.shape[0]`.",
        )
    if attribute and not scene.node.args:
        return "round-brackets", f"`.{attribute}` is not a function, so it takes no brackets."
    what = "an array" if callee.kind == "array" else f"a {callee.kind}"
    return "not-callable", (
        f"{_code(callee, 'What stands before the bracket')} is {what}, and cannot be called. "
        "Indexing takes square brackets, and multiplying takes a *."
    )


def _not_indexable(scene: Scene) -> Said:
    if not isinstance(scene.node, ast.Subscript):
        return None
    owner = scene[scene.node.value]
    if owner.kind == "function":
        return (
            "square-brackets",
            f"{_code(owner, 'This')} is a function, so it takes round brackets.",
        )
    if owner.kind == "number":
        return (
            "indexes-a-number",
            f"{_code(owner, 'This')} is one number here, so it has no elements to index.",
        )
    return None


def _keyword(scene: Scene) -> Said:
    if not isinstance(scene.node, ast.Call) or not isinstance(scene.node.func, ast.Attribute):
        return None
    for name in [each.arg or "" for each in scene.node.keywords]:
        if name in ("dim", "keepdim"):
            return (
                "pytorch-spelling",
                f"`{name}=` is PyTorch's spelling. NumPy's is `{_ELSEWHERE[name]}=`.",
            )
        near = get_close_matches(name, ["axis", "keepdims", "dtype"], 1, cutoff=0.7)
        if near and name not in (near[0], "axes", "axis1", "axis2"):
            return "misspelt-keyword", f"NumPy has no `{name}=`. Did you mean `{near[0]}=`?"
    return None


def _max_for_maximum(scene: Scene) -> Said:
    name = scene.callee.rpartition(".")[2]
    if (
        name not in ("max", "min")
        or not isinstance(scene.node, ast.Call)
        or len(scene.node.args) != 2
    ):
        return None
    first, second = (scene[each] for each in scene.node.args)
    if scene.callee == name and "array" in (first.kind, second.kind):
        opening = f"Python's own {name} compares single numbers, not arrays."
    elif scene.callee == f"np.{name}" and (second.dtype == "f" or second.kind == "array"):
        opening = f"The second argument of np.{name} is an axis."
    else:
        return None
    return "max-for-maximum", f"{opening} np.{name}imum compares two values element by element."


def _one_number(scene: Scene) -> Said:
    module, _, name = scene.callee.rpartition(".")
    if not isinstance(scene.node, ast.Call) or not scene.node.args:
        return None
    if (given := scene[scene.node.args[0]]).kind != "array":
        return None
    if module == "math" or (not module and hasattr(math, name)):
        real = f" np.{name} takes a whole array." if hasattr(np, name) else ""
        return "math-on-an-array", f"math.{name} takes one number.{real}"
    if scene.callee in ("float", "int"):
        return (
            "array-for-a-number",
            f"{name}() takes one number, but is given an array of shape {given.shape}.",
        )
    return None


def _integer_needed(scene: Scene) -> Said:
    if not isinstance(scene.node, ast.Call):
        return None
    name, given = scene.callee.rpartition(".")[2], [scene[each] for each in scene.node.args]
    if name in ("zeros", "ones", "empty") and len(given) > 1 and given[1].kind == "number":
        return (
            "shape-unbracketed",
            "A shape is one argument, so its sizes need brackets of their own, as in (2, 3).",
        )
    if name not in ("range", "zeros", "ones", "empty", "reshape", "eye"):
        return None
    for part in [
        *given,
        *(scene[e] for each in scene.node.args if isinstance(each, ast.Tuple) for e in each.elts),
    ]:
        if part.kind == "number" and part.dtype == "f":
            return (
                "float-for-an-integer",
                f"{name} needs integers, but {_code(part, 'a size')} is a float. "
                "Note that / always gives one.",
            )
    if name == "range" and given and given[-1].kind in ("tuple", "list", "array"):
        return (
            "range-of-a-sequence",
            "range needs one integer, "
            f"but {_code(given[-1], 'its argument')} is a whole {given[-1].kind}.",
        )
    return None


def _transpose(scene: Scene) -> Said:
    match scene.node:
        case ast.Call(ast.Attribute(owner, "transpose"), [_, _]) if len(scene[owner].shape) > 2:
            return (
                "pytorch-spelling",
                "NumPy's transpose needs the order of all the axes. To exchange two, "
                "as PyTorch's does, use swapaxes.",
            )
    return None


def _swapped(scene: Scene) -> Said:
    if not isinstance(scene.node, ast.Call) or not isinstance(scene.node.func, ast.Name):
        return None
    wanted, given = scene[scene.node.func].names, [ast.unparse(each) for each in scene.node.args]
    if scene.error == "TypeError" and len(given) > len(wanted) > 0:
        return (
            "argument-count",
            f"{scene.callee} takes only ({', '.join(wanted)}), "
            f"but is given {len(given)} arguments.",
        )
    for place, name in enumerate(given):
        if (
            name in wanted
            and wanted.index(name) != place < len(wanted)
            and wanted.index(name) < len(given)
        ):
            order = ", ".join(wanted[: len(given)])
            return (
                "swapped-arguments",
                f"{scene.callee} takes ({order}), but is given `{name}` in another place. "
                "Are its arguments swapped?",
            )
    return None


def _matrices(scene: Scene) -> Said:
    is_product = isinstance(getattr(scene.node, "op", None), ast.MatMult)
    both = scene.operands() if is_product or scene.callee.endswith((".dot", ".matmul")) else None
    if not both or not all(each.kind == "array" and each.shape for each in both):
        return None
    if both[0].shape[-1] == both[1].shape[-2:][0]:
        return None
    rule = "In a matrix product, the columns on the left must match the rows on the right."
    return "matrices-do-not-fit", f"{_shapes(*both)} {rule}"


def _broadcast(scene: Scene) -> Said:
    both, node = scene.operands(), scene.node
    if isinstance(node, ast.Subscript) and len(scene.others) > 1:
        value, room = scene.others[0], scene[node]
        if value.kind == "array" and value is not room and room.kind and value.shape != room.shape:
            space = f"has room for the shape {room.shape}" if room.shape else "holds one number"
            return (
                "does-not-fit",
                f"{_code(room, 'The target')} {space}, "
                f"but is given an array of shape {value.shape}.",
            )
    if not both or not all(each.kind in ("array", "number") for each in both):
        return None
    try:
        shape = np.broadcast_shapes(both[0].shape, both[1].shape)
    except ValueError:
        rule = "NumPy matches axes from the right, and each pair must be equal or 1."
        return "shapes-do-not-match", f"{_shapes(*both)} {rule}"
    if isinstance(node, ast.AugAssign) and both[0].kind == "array" and shape != both[0].shape:
        return (
            "does-not-fit",
            f"{_shapes(*both)} Updating in place cannot make the first any larger.",
        )
    return None


def _truth(scene: Scene) -> Said:
    both, node = scene.operands(), scene.node
    if isinstance(node, ast.Compare) and both and {each.kind for each in both} <= {"tuple", "list"}:
        return (
            "compares-arrays",
            f"Comparing these compares the arrays inside them, which {_WHOLE_ARRAY}. "
            "Compare positions instead, with enumerate or range.",
        )
    tests = node.values if isinstance(node, ast.BoolOp) else [getattr(node, "operand", node)]
    if any(scene[each].kind == "array" and math.prod(scene[each].shape) != 1 for each in tests):
        return (
            "array-as-a-condition",
            f"This condition {_WHOLE_ARRAY}. np.where chooses for each element.",
        )
    return None


def _unpacking(scene: Scene) -> Said:
    if not (isinstance(scene.node, (ast.Tuple, ast.List)) and scene.others):
        return None
    value, count = scene.others[0], len(scene.node.elts)
    if (
        value.code == ast.unparse(scene.node)
        or value.shape[:1] == (count,)
        or not (value.shape or value.kind == "number")
    ):
        return None
    has = f"has {value.shape[0]}" if value.shape else "is one number"
    return (
        "unpacks-wrongly",
        f"This line needs {count} values to unpack, "
        f"but on this input {_code(value, 'what it is given')} {has}.",
    )


def _reshape(scene: Scene) -> Said:
    match scene.node:
        case ast.Call(ast.Attribute(owner, "reshape"), arguments) if arguments:
            whole = scene[arguments[0] if scene[owner].kind == "module" else owner]
            if whole.kind == "array":
                return (
                    "reshape-does-not-fit",
                    f"{_code(whole, 'This array')} has {math.prod(whole.shape)} elements, "
                    f"in the shape {whole.shape}, and the new shape has room for another number.",
                )
    return None


def _index(scene: Scene) -> Said:
    if not isinstance(node := scene.node, ast.Subscript) or not (owner := scene[node.value]).kind:
        return None
    indices = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
    name = _code(owner, "this")
    plain = [each for each in indices if ast.unparse(each) not in ("None", "...", "np.newaxis")]
    ends = [[each.lower, each.upper] if isinstance(each, ast.Slice) else [each] for each in indices]
    bounds = [bound for each in ends for bound in each if bound]
    if floats := [scene[each] for each in bounds if scene[each].dtype == "f"]:
        return (
            "float-for-an-integer",
            f"An index must be made of integers, but {_code(floats[0], 'this one')} is not. "
            "Note that / always gives a float.",
        )
    if len(plain) > len(owner.shape) and owner.kind in ("array", "list", "tuple"):
        axes = "1 axis" if len(owner.shape) == 1 else f"{len(owner.shape)} axes"
        text = f"On this input {name} has {axes}, but it is given {len(plain)} indices."
        return "too-many-indices", text
    for each, size in zip(indices, owner.shape, strict=False) if plain == indices else ():
        if (index := scene[each]).kind == "number" and not -size <= index.number < size:
            which = f"{index.number:g}"
            which += "" if index.code == which else f", the value of {_code(index, 'the index')}"
            counted = f"{size} {'axis' if size == 1 else 'axes'}"
            lack = f"{name} has no position {which}: its size there is {size}"
            if owner.code.endswith(".shape"):
                lack = f"the array has no axis {which}: it has {counted}"
            return "index-out-of-range", f"On this input {lack}, counted from 0."
    return None


def _axis(scene: Scene) -> Said:
    arrays = [each for each in scene.others if each.kind == "array"]
    if not isinstance(scene.node, ast.Call) or not arrays or "." not in scene.callee:
        return None
    return (
        "no-such-axis",
        "This asks for an axis that the array does not have: on this input "
        f"{_code(arrays[0], 'it')} has the shape {arrays[0].shape}. Axes count from 0.",
    )


def _integers_in_place(scene: Scene) -> Said:
    both = scene.operands()
    if (
        isinstance(scene.node, ast.AugAssign)
        and both
        and both[0].kind == "array"
        and both[0].dtype != "f"
    ):
        return (
            "integer-array",
            f"{_code(both[0], 'This array')} holds integers, so floats cannot be stored in it.",
        )
    return None


def _list_arithmetic(scene: Scene) -> Said:
    both = scene.operands() if not isinstance(scene.node, ast.Call) else None
    for part in both or ():
        if part.kind in ("list", "tuple"):
            return (
                "not-an-array",
                f"{_code(part, 'One side')} is a Python {part.kind}, "
                "which has no arithmetic of its own as an array has.",
            )
        if part.kind == "function":
            return (
                "not-called",
                f"{_code(part, 'One side')} is a function. To get its result, "
                "call it with round brackets.",
            )
    return None


def _math_range(scene: Scene) -> Said:
    module, _, name = scene.callee.rpartition(".")
    if module not in ("math", "") or not isinstance(scene.node, ast.Call) or not scene.node.args:
        return None
    given = scene[scene.node.args[0]]
    if given.kind != "number" or name not in ("exp", "log", "sqrt"):
        return None
    why = "leaves the range of a float above about 709" if name == "exp" else "has no value there"
    return (
        "outside-maths-range",
        f"On this input math.{name} is given {given.number + 0:.4g}, and {why}.",
    )


def _zero(scene: Scene) -> Said:
    both = scene.operands()
    if both and both[1].kind == "number" and both[1].number == 0:
        return (
            "divides-by-zero",
            f"On this input {_code(both[1], 'the divisor')} is 0, and this line divides by it.",
        )
    return None


def _raises(scene: Scene) -> Said:
    is_value = isinstance(scene.node, ast.Raise) and any(
        e.kind in ("array", "number", "tuple") for e in scene.others[:1]
    )
    return (
        ("raise-for-return", "This line says `raise` where it should say `return`.")
        if is_value
        else None
    )


_RULES: list[tuple[str, Callable[[Scene], Said]]] = [
    ("NameError UnboundLocalError", _unknown_name),
    ("TypeError ValueError IndexError AxisError", _swapped),
    ("TypeError AttributeError", _none),
    ("AttributeError", _unknown_attribute),
    ("TypeError UFuncTypeError _UFuncOutputCastingError", _objects),
    ("TypeError", _raises),
    ("TypeError", _caret),
    ("TypeError", _not_callable),
    ("TypeError IndexError", _not_indexable),
    ("TypeError", _keyword),
    ("TypeError ValueError", _max_for_maximum),
    ("TypeError", _one_number),
    ("TypeError", _integer_needed),
    ("ValueError", _transpose),
    ("ValueError", _matrices),
    ("ValueError TypeError", _unpacking),
    ("ValueError", _reshape),
    ("ValueError TypeError", _broadcast),
    ("ValueError", _truth),
    ("IndexError TypeError", _index),
    ("AxisError", _axis),
    ("UFuncTypeError _UFuncOutputCastingError", _integers_in_place),
    ("TypeError", _list_arithmetic),
    ("OverflowError ValueError", _math_range),
    ("ZeroDivisionError", _zero),
]
_BY_CLASS = {
    "IndexError": "Your code uses an index that does not fit the array or the list.",
    "ZeroDivisionError": "Your code divides by zero on this input.",
    "ImportError": "Your file imports something that is not there.",
    "ModuleNotFoundError": "Your file imports something that is not there.",
    "NameError": "Your code uses a name that has no value yet.",
    "RecursionError": "Your function calls itself without end.",
    "AssertionError": "One of your own assertions fails.",
    "PermissionError": "Your code was refused permission. In grading, an answer may not read or "
    "write files outside its own folder, use the network, or start or signal a process.",
}
