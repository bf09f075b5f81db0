"""Crashes that come from how Python or NumPy is written: names, brackets and arguments."""

import ast
import math
from difflib import get_close_matches

import numpy as np

from nnkata.diagnose.crashes.scene import Scene, quoted
from nnkata.judge.verdict import Said

_ELSEWHERE = {  # what other libraries and textbooks call it
    "ln": "log", "dim": "axis", "keepdim": "keepdims", "view": "reshape", "permute": "transpose",
    "numel": "size", "clamp": "clip", "cat": "concatenate", "clone": "copy", "t": "T",
    "unsqueeze": "np.expand_dims", "length": "len", "len": "len", "rank": "ndim",
}  # fmt: skip


def unknown_name(scene: Scene) -> Said:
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


def unknown_attribute(scene: Scene) -> Said:
    if not isinstance(scene.node, ast.Attribute):
        return None
    owner, name = scene[scene.node.value], scene.node.attr
    if owner.kind in ("list", "tuple", "number") and hasattr(np.ndarray, name):
        what = "a plain number" if owner.kind == "number" else f"a Python {owner.kind}"
        return (
            "not-an-array",
            f"{quoted(owner, 'This')} is {what} here, but `.{name}` belongs to arrays.",
        )
    real = _ELSEWHERE.get(name) or scene.nearest
    if owner.kind == "array" and name not in _ELSEWHERE and callable(getattr(np, name, None)):
        real = f"np.{name}"
    if owner.kind == "module":
        advice = f" Did you mean {owner.code}.{real.removeprefix('np.')}?" if real else ""
        return "unknown-attribute", f"There is no {owner.code}.{name}.{advice}"
    whose = "A NumPy array" if owner.kind == "array" else quoted(owner, "This object")
    advice = f" Did you mean `{real}`?" if real else ""
    return ("unknown-attribute", f"{whose} has no `{name}`.{advice}") if owner.kind else None


def none(scene: Scene) -> Said:
    inner = [scene[each] for each in ast.iter_child_nodes(scene.node) if isinstance(each, ast.expr)]
    for part in inner if not isinstance(scene.node, ast.Tuple) else scene.others:
        if part.kind == "None" and part.code != "None":
            return (
                "uses-none",
                f"{quoted(part, 'A value')} is None here, and is used as if it held something.",
            )
    return None


def caret(scene: Scene) -> Said:
    is_xor = isinstance(getattr(scene.node, "op", None), ast.BitXor)
    return ("caret", "In Python, ^ is not a power. A power is written **.") if is_xor else None


def not_callable(scene: Scene) -> Said:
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
        f"{quoted(callee, 'What stands before the bracket')} is {what}, and cannot be called. "
        "Indexing takes square brackets, and multiplying takes a *."
    )


def not_indexable(scene: Scene) -> Said:
    if not isinstance(scene.node, ast.Subscript):
        return None
    owner = scene[scene.node.value]
    if owner.kind == "function":
        return (
            "square-brackets",
            f"{quoted(owner, 'This')} is a function, so it takes round brackets.",
        )
    if owner.kind == "number":
        return (
            "indexes-a-number",
            f"{quoted(owner, 'This')} is one number here, so it has no elements to index.",
        )
    return None


def keyword(scene: Scene) -> Said:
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


def max_for_maximum(scene: Scene) -> Said:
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


def one_number(scene: Scene) -> Said:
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


def transpose(scene: Scene) -> Said:
    match scene.node:
        case ast.Call(ast.Attribute(owner, "transpose"), [_, _]) if len(scene[owner].shape) > 2:
            return (
                "pytorch-spelling",
                "NumPy's transpose needs the order of all the axes. To exchange two, "
                "as PyTorch's does, use swapaxes.",
            )
    return None


def swapped(scene: Scene) -> Said:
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


def unpacking(scene: Scene) -> Said:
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
        f"but on this input {quoted(value, 'what it is given')} {has}.",
    )


def list_arithmetic(scene: Scene) -> Said:
    both = scene.operands() if not isinstance(scene.node, ast.Call) else None
    for part in both or ():
        if part.kind in ("list", "tuple"):
            return (
                "not-an-array",
                f"{quoted(part, 'One side')} is a Python {part.kind}, "
                "which has no arithmetic of its own as an array has.",
            )
        if part.kind == "function":
            return (
                "not-called",
                f"{quoted(part, 'One side')} is a function. To get its result, "
                "call it with round brackets.",
            )
    return None


def raises(scene: Scene) -> Said:
    is_value = isinstance(scene.node, ast.Raise) and any(
        e.kind in ("array", "number", "tuple") for e in scene.others[:1]
    )
    return (
        ("raise-for-return", "This line says `raise` where it should say `return`.")
        if is_value
        else None
    )
