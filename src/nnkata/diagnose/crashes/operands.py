"""Crashes that come from the values at hand: their shapes, their types and their range."""

import ast
import math

import numpy as np

from nnkata.diagnose.crashes.scene import Scene, quoted
from nnkata.judge.verdict import Said
from nnkata.run.outcome import Part

_WHOLE_ARRAY = "asks for one yes or no about a whole array"


def objects(scene: Scene) -> Said:
    for part in [each for each in scene.others if (each.kind, each.dtype) == ("array", "O")]:
        return (
            "array-of-objects",
            f"{quoted(part, 'An array here')} holds Python objects, not floats. np.frompyfunc "
            "makes such arrays, perhaps in an earlier exercise. `.astype(float)` there mends it.",
        )
    return None


def integer_needed(scene: Scene) -> Said:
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
                f"{name} needs integers, but {quoted(part, 'a size')} is a float. "
                "Note that / always gives one.",
            )
    if name == "range" and given and given[-1].kind in ("tuple", "list", "array"):
        return (
            "range-of-a-sequence",
            "range needs one integer, "
            f"but {quoted(given[-1], 'its argument')} is a whole {given[-1].kind}.",
        )
    return None


def matrices(scene: Scene) -> Said:
    is_product = isinstance(getattr(scene.node, "op", None), ast.MatMult)
    both = scene.operands() if is_product or scene.callee.endswith((".dot", ".matmul")) else None
    if not both or not all(each.kind == "array" and each.shape for each in both):
        return None
    if both[0].shape[-1] == both[1].shape[-2:][0]:
        return None
    rule = "In a matrix product, the columns on the left must match the rows on the right."
    return "matrices-do-not-fit", f"{_shapes(*both)} {rule}"


def broadcast(scene: Scene) -> Said:
    both, node = scene.operands(), scene.node
    if isinstance(node, ast.Subscript) and len(scene.others) > 1:
        value, room = scene.others[0], scene[node]
        if value.kind == "array" and value is not room and room.kind and value.shape != room.shape:
            space = f"has room for the shape {room.shape}" if room.shape else "holds one number"
            return (
                "does-not-fit",
                f"{quoted(room, 'The target')} {space}, "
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


def truth(scene: Scene) -> Said:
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


def reshape(scene: Scene) -> Said:
    match scene.node:
        case ast.Call(ast.Attribute(owner, "reshape"), arguments) if arguments:
            whole = scene[arguments[0] if scene[owner].kind == "module" else owner]
            if whole.kind == "array":
                return (
                    "reshape-does-not-fit",
                    f"{quoted(whole, 'This array')} has {math.prod(whole.shape)} elements, "
                    f"in the shape {whole.shape}, and the new shape has room for another number.",
                )
    return None


def index(scene: Scene) -> Said:
    if not isinstance(node := scene.node, ast.Subscript) or not (owner := scene[node.value]).kind:
        return None
    indices = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
    name = quoted(owner, "this")
    plain = [each for each in indices if ast.unparse(each) not in ("None", "...", "np.newaxis")]
    ends = [[each.lower, each.upper] if isinstance(each, ast.Slice) else [each] for each in indices]
    bounds = [bound for each in ends for bound in each if bound]
    if floats := [scene[each] for each in bounds if scene[each].dtype == "f"]:
        return (
            "float-for-an-integer",
            f"An index must be made of integers, but {quoted(floats[0], 'this one')} is not. "
            "Note that / always gives a float.",
        )
    if len(plain) > len(owner.shape) and owner.kind in ("array", "list", "tuple"):
        axes = "1 axis" if len(owner.shape) == 1 else f"{len(owner.shape)} axes"
        text = f"On this input {name} has {axes}, but it is given {len(plain)} indices."
        return "too-many-indices", text
    for each, size in zip(indices, owner.shape, strict=False) if plain == indices else ():
        if (index := scene[each]).kind == "number" and not -size <= index.number < size:
            which = f"{index.number:g}"
            which += "" if index.code == which else f", the value of {quoted(index, 'the index')}"
            counted = f"{size} {'axis' if size == 1 else 'axes'}"
            lack = f"{name} has no position {which}: its size there is {size}"
            if owner.code.endswith(".shape"):
                lack = f"the array has no axis {which}: it has {counted}"
            return "index-out-of-range", f"On this input {lack}, counted from 0."
    return None


def axis(scene: Scene) -> Said:
    arrays = [each for each in scene.others if each.kind == "array"]
    if not isinstance(scene.node, ast.Call) or not arrays or "." not in scene.callee:
        return None
    return (
        "no-such-axis",
        "This asks for an axis that the array does not have: on this input "
        f"{quoted(arrays[0], 'it')} has the shape {arrays[0].shape}. Axes count from 0.",
    )


def integers_in_place(scene: Scene) -> Said:
    both = scene.operands()
    if (
        isinstance(scene.node, ast.AugAssign)
        and both
        and both[0].kind == "array"
        and both[0].dtype != "f"
    ):
        return (
            "integer-array",
            f"{quoted(both[0], 'This array')} holds integers, so floats cannot be stored in it.",
        )
    return None


def math_range(scene: Scene) -> Said:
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


def zero(scene: Scene) -> Said:
    both = scene.operands()
    if both and both[1].kind == "number" and both[1].number == 0:
        return (
            "divides-by-zero",
            f"On this input {quoted(both[1], 'the divisor')} is 0, and this line divides by it.",
        )
    return None


def _shapes(one: Part, other: Part) -> str:
    first, second = quoted(one, "One"), quoted(other, "the other")
    return f"{first} has the shape {one.shape}, and {second} {other.shape}."
