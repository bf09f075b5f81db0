"""GELU: a ReLU with a rounded corner."""

import math

import numpy as np

ROOT = math.sqrt(2 / math.pi)  # given
CUBIC = 0.044715  # given


def gelu(x: np.ndarray) -> np.ndarray:
    """Return GELU of each element, in the shape of x, which has rank 1 to 3."""
    return 0.5 * x * (1 + _tanh(x))


def gelu_backward(x: np.ndarray, grad_out: np.ndarray) -> np.ndarray:
    """Return d loss / d x for each element, in the shape of x."""
    t = _tanh(x)
    inner_slope = ROOT * (1 + 3 * CUBIC * x**2)
    return grad_out * 0.5 * (1 + t + x * (1 - t**2) * inner_slope)


def _tanh(x: np.ndarray) -> np.ndarray:
    return np.tanh(ROOT * (x + CUBIC * x * x * x))  # x**3 is many times slower
