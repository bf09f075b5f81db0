"""Layer normalization, backward: gradients through each row's statistics."""

import numpy as np


def layer_norm_backward(
    x: np.ndarray, gamma: np.ndarray, grad_out: np.ndarray, epsilon: float = 1e-3
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return (grad_x, grad_gamma, grad_beta). x is (..., features), of rank 1 to 3."""
    std = np.sqrt(x.var(axis=-1, keepdims=True) + epsilon)
    x_hat = (x - x.mean(axis=-1, keepdims=True)) / std
    g = grad_out * gamma
    through_mean = g.mean(axis=-1, keepdims=True)
    through_variance = x_hat * (g * x_hat).mean(axis=-1, keepdims=True)
    grad_x = (g - through_mean - through_variance) / std
    rows = tuple(range(x.ndim - 1))
    return grad_x, (grad_out * x_hat).sum(axis=rows), grad_out.sum(axis=rows)
