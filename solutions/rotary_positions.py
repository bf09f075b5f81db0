"""Rotary positions: turn each query and key by where it stands."""

import numpy as np


def rotate_by_position(x: np.ndarray, start: int = 0, base: float = 10000.0) -> np.ndarray:
    """Return out, in the shape of x: (heads, time, depth), where depth is even."""
    _, time, depth = x.shape
    half = depth // 2
    speeds = base ** (-np.arange(half) / half)
    angles = np.arange(start, start + time)[:, None] * speeds
    cos, sin = np.cos(angles), np.sin(angles)
    a, b = x[..., :half], x[..., half:]
    turned = np.concatenate([a * cos - b * sin, a * sin + b * cos], axis=-1)
    return turned.astype(x.dtype)  # the angles are float64, even when x is not
