"""Explaining a crash from the exception's class, the expression that failed, and its values.

No rule reads the exception's message, whose words change between versions.
"""

from collections.abc import Callable, Sequence

from nnkata.diagnose.crashes import language, operands
from nnkata.diagnose.crashes.scene import Scene
from nnkata.judge.verdict import Diagnosis, Said
from nnkata.run.outcome import Fault, Part

OF_THE_LANGUAGE = {
    *("bare-e", "missing-import", "unknown-name", "unknown-attribute", "caret", "round-brackets"),
    *("square-brackets", "not-callable", "not-called", "pytorch-spelling", "misspelt-keyword"),
    *("max-for-maximum", "math-on-an-array", "shape-unbracketed", "swapped-arguments"),
    *("compares-arrays", "raise-for-return"),
}
_RULES: list[tuple[str, Callable[[Scene], Said]]] = [
    ("NameError UnboundLocalError", language.unknown_name),
    ("TypeError ValueError IndexError AxisError", language.swapped),
    ("TypeError AttributeError", language.none),
    ("AttributeError", language.unknown_attribute),
    ("TypeError UFuncTypeError _UFuncOutputCastingError", operands.objects),
    ("TypeError", language.raises),
    ("TypeError", language.caret),
    ("TypeError", language.not_callable),
    ("TypeError IndexError", language.not_indexable),
    ("TypeError", language.keyword),
    ("TypeError ValueError", language.max_for_maximum),
    ("TypeError", language.one_number),
    ("TypeError", operands.integer_needed),
    ("ValueError", language.transpose),
    ("ValueError", operands.matrices),
    ("ValueError TypeError", language.unpacking),
    ("ValueError", operands.reshape),
    ("ValueError TypeError", operands.broadcast),
    ("ValueError", operands.truth),
    ("IndexError TypeError", operands.index),
    ("AxisError", operands.axis),
    ("UFuncTypeError _UFuncOutputCastingError", operands.integers_in_place),
    ("TypeError", language.list_arithmetic),
    ("OverflowError ValueError", operands.math_range),
    ("ZeroDivisionError", operands.zero),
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


def explain(fault: Fault, parts: Sequence[Part]) -> Diagnosis:
    scene = Scene(fault.error, parts)
    for errors, rule in _RULES:
        if fault.error in errors.split() and (said := rule(scene)):
            return Diagnosis(*said)
    text = _BY_CLASS.get(fault.error, f"Your code raises {fault.error or 'NotImplementedError'}.")
    return Diagnosis(f"raises-{fault.error}", text, is_cause=False)
