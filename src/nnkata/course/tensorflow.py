"""TensorFlow, imported late and quietly, and calling a reference with it in float64."""

import gc
import os
import sys
import tempfile
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import numpy as np

from nnkata import plain
from nnkata.errors import KataError

_CURE = 'In the course, run: pip install -e ".[tensorflow]"'


class _Lazy:
    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # pytest and inspect probe for such names
            raise AttributeError(name)
        return getattr(load(), name)


tf: Any = _Lazy()


def installed() -> bool:
    return find_spec("tensorflow") is not None


@cache
def load() -> Any:
    if not installed():
        raise KataError(f"This needs TensorFlow. {_CURE}")
    before = dict(os.environ)
    with tempfile.TemporaryDirectory() as no_settings:
        for name in [name for name in os.environ if name.startswith(("KERAS_", "TF_USE_LEGACY"))]:
            del os.environ[name]
        os.environ.update(
            KERAS_HOME=no_settings,
            KERAS_BACKEND="tensorflow",
            TF_CPP_MIN_LOG_LEVEL="3",
            TF_ENABLE_ONEDNN_OPTS="0",
            CUDA_VISIBLE_DEVICES="-1",
        )
        gc.disable()  # the import makes a million lasting objects, and no garbage worth seeking
        spared = {"matplotlib": None} if "matplotlib" not in sys.modules else {}
        sys.modules.update(spared)  # type: ignore[arg-type]  # Keras can do without, and sooner
        try:
            module = import_module("tensorflow")
            module.keras.config.floatx()  # Keras and the devices read the environment lazily
            module.constant(0.0)
            module.debugging.disable_traceback_filtering()  # which costs a wrapper on every op
        except Exception as error:
            raise KataError(
                f"TensorFlow is installed, but does not load: {error}. {_CURE}"
            ) from None
        finally:
            for name in spared:
                del sys.modules[name]
            gc.freeze()
            gc.enable()
            os.environ.clear()
            os.environ.update(before)
    return module


def to_tensors(value: plain.Plain) -> Any:
    """Wrap arrays and floats, since TensorFlow would take some of them for float32."""
    if isinstance(value, (list, tuple)):
        return type(value)(map(to_tensors, value))
    if isinstance(value, (float, np.ndarray)):
        return load().constant(np.asarray(value))
    return value


def from_tensors(value: Any) -> plain.Plain:
    if isinstance(value, (list, tuple)):
        items = [from_tensors(item) for item in value]
        return tuple(items) if isinstance(value, tuple) else items
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, load().IndexedSlices):
        value = load().convert_to_tensor(value)
    array = np.array(value.numpy() if hasattr(value, "numpy") else value)
    if array.dtype.kind == "f" and array.dtype != np.float64:
        raise KataError(f'the reference returns {array.dtype}. It must compute in "float64".')
    array = plain.of(array)
    if not np.isfinite(array).all():
        raise KataError("the reference returns NaN or infinity. Narrow the check's inputs.")
    return array
