"""Broadcasting, backwards: every copy hands its gradient back."""

import numpy as np


def unbroadcast(grad_out: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    """Return the gradient of the array that was stretched, in this shape."""
    added = tuple(range(grad_out.ndim - len(shape)))
    stretched = tuple(axis for axis, size in enumerate(shape) if size == 1)
    return grad_out.sum(axis=added).sum(axis=stretched, keepdims=True)
