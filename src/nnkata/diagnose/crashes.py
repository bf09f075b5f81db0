"""Plain words for Python's and NumPy's errors, and for NaN. They claim only the symptom."""

import re
from collections.abc import Sequence

from nnkata.run.outcome import Fault

_EXP = "exp leaves the range of a float once its argument passes about 709."
_ERRORS = {
    r"broadcast": "Your code combines two arrays whose shapes do not line up. NumPy matches axes "
    "from the right, and each pair must be equal or 1. {shapes}",
    r"matmul: .* mismatch|not aligned|shape-mismatch": "Your code multiplies two matrices that do "
    "not fit: the last axis of the left one must be the first axis of the right one. {shapes}",
    r"AxisError|too many indices|tuple index out of range|not have enough dimensions": "Your code "
    "asks for an axis that the array does not have. {shapes}",
    r"values to unpack": "Your code unpacks a sequence, such as a shape, into the wrong number "
    "of names. {shapes}",
    r"cannot reshape": "Your code reshapes an array to a different number of elements. {shapes}",
    r"IndexError: .*(must be of integer|only integers)|indices must be integers": "Your code "
    "indexes with something that is not an integer.",
    r"IndexError": "Your code uses an index that is past the end of an array or a list. {shapes}",
    r"truth value of an array": "Your code asks for one yes or no about a whole array, as `if`, "
    "`and` and Python's own max and min do. Use a NumPy function that works on each element.",
    r"inhomogeneous": "Your code makes one array out of parts whose shapes differ.",
    r"(size-1|length-1|0-dimensional) arrays|setting an array element with a seq": "Your code "
    "uses a whole array where only a single number fits. Functions from `math` take one number; "
    "NumPy's take arrays.",
    r"OverflowError: math range": f"A function from `math` overflows and raises. {_EXP}",
    r"math domain error|expected a (positive|nonnegative) input": "Your code takes the logarithm "
    "or the root of a number that has none, such as the logarithm of 0.",
    r"ZeroDivisionError": "Your code divides by zero on this input.",
    r"for \^|bitwise_xor": "In Python, ^ is not a power. A power is written **.",
    r"Cannot cast ufunc": "Your code stores floats in place into an array of integers or booleans.",
    r"cannot be interpreted as an integer": "Your code gives something else where NumPy or Python "
    "needs an integer, such as an axis or a size.",
    r"exceptions must derive from": "Your code says `raise` where it should say `return`.",
    r"Cannot interpret .* as a data type": "A shape is one argument, so its sizes need brackets of "
    "their own, as in (2, 3).",
    r"'NoneType'": "Your code uses a value that is None. Does a helper lack its `return`?",
    r"object is not callable": "Your code calls something that is not a function. Is an operator "
    "missing before a bracket, or has a name been reused?",
    r"'list' object has no attribute|'list' and|multiply sequence": "Your code treats a Python "
    "list as if it were a NumPy array.",
    r"^AttributeError": "Your code asks for a function or an attribute that does not exist.",
    r"^(Syntax|Indentation|Tab)Error": "Python cannot read your file: it has a syntax error.",
    r"^(Name|UnboundLocal)Error": "Your code uses a name that has no value yet. Is it misspelt, "
    "or is an import missing?",
    r"^(Import|ModuleNotFound)Error": "Your file imports something that is not there.",
    r"^RecursionError": "Your function calls itself without end.",
    r"^AssertionError": "One of your own assertions fails.",
    r"^PermissionError": "Your code was refused permission. In grading, an answer may not read or "
    "write files outside its own folder, use the network, or start or signal a process.",
}
_WARNINGS = {
    r"overflow encountered in exp": f"On the way, exp overflows: {_EXP}",
    r"overflow": "On the way, a number overflows to infinity.",
    r"divide by zero encountered in log": "On the way, it takes the logarithm of 0.",
    r"invalid value encountered in log": "On the way, it takes the logarithm of a negative number.",
    r"invalid value encountered in (sqrt|power)": "On the way, it takes a negative number's root.",
    r"divide by zero": "On the way, it divides by zero.",
    r"invalid value encountered in \w*\s?divide": "On the way, it divides 0 by 0, or one infinity "
    "by another.",
}


def of_crash(fault: Fault, shapes: str) -> str:
    for pattern, sentence in _ERRORS.items():
        if re.search(pattern, fault.text):
            return sentence.format(shapes=f"Here {shapes}." if shapes else "").strip()
    return f"Your code raises {fault.error or 'NotImplementedError'}."


def of_not_finite(subject: str, is_nan: bool, warnings: Sequence[str]) -> str:
    symptom = f"Your {subject} holds {'NaN (not a number)' if is_nan else 'infinity'}."
    for warning in warnings:
        for pattern, cause in _WARNINGS.items():
            if re.search(pattern, warning):
                return f"{symptom} {cause}"
    return symptom
