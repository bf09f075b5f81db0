"""RMSNorm: layer normalization, less the mean."""

import numpy as np


def rms_norm(x: np.ndarray, gamma: np.ndarray, epsilon: float = 1e-6) -> np.ndarray:
    """Return out, in the shape of x: (..., features), of rank 1 to 3."""
    mean_square = (x**2).mean(axis=-1, keepdims=True)
    return gamma * x / np.sqrt(mean_square + epsilon)
