"""Handing on the arrays that a function's annotation promises.

A nested list or an `np.matrix` with the right numbers passes its own exercise. It must not then
break a right answer that builds on it.
"""

from collections.abc import Callable
from functools import wraps
from types import FunctionType, ModuleType
from typing import Any, get_args, get_origin

import numpy as np


def kept(module: ModuleType) -> dict[str, Callable[..., Any]]:
    """Replacements for those of a module's own functions that are annotated to return arrays."""
    replacements = {}
    for name, value in vars(module).items():
        if isinstance(value, FunctionType) and value.__globals__ is vars(module):
            promised = value.__annotations__.get("return")
            if promised is np.ndarray or (
                get_origin(promised) is tuple and np.ndarray in get_args(promised)
            ):
                replacements[name] = _keeping(value, promised)
    return replacements


def _keeping(function: Callable[..., Any], promised: Any) -> Callable[..., Any]:
    parts = get_args(promised)

    @wraps(function)
    def keeping(*arguments: Any, **options: Any) -> Any:
        result = function(*arguments, **options)
        if not parts:
            return _as_array(result)
        if not isinstance(result, (list, tuple)) or len(result) != len(parts):
            return result
        both = zip(result, parts, strict=True)
        return tuple(_as_array(each) if kind is np.ndarray else each for each, kind in both)

    return keeping


def _as_array(value: Any) -> Any:
    return np.asarray(value) if isinstance(value, (list, np.matrix)) else value
