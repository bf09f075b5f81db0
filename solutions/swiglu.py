"""SwiGLU: a feed-forward layer with a gate."""

import numpy as np

from sigmoid import sigmoid


def silu(x: np.ndarray) -> np.ndarray:
    """Return SiLU of each element, in the shape of x, which has rank 1 to 3."""
    return x * sigmoid(x)


def swiglu(x: np.ndarray, gate: np.ndarray, up: np.ndarray, down: np.ndarray) -> np.ndarray:
    """Return out, in the shape of x: (..., width), of rank 1 to 3.

    gate and up: (width, hidden)    down: (hidden, width)
    """
    return (silu(x @ gate) * (x @ up)) @ down
