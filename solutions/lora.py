"""LoRA: fine-tune a large layer through two thin matrices."""

import numpy as np


def lora_forward(
    x: np.ndarray, weights: np.ndarray, a: np.ndarray, b: np.ndarray, alpha: float
) -> np.ndarray:
    """Return the outputs, (batch, outputs).

    x: (batch, inputs)    weights: (inputs, outputs)
    a: (inputs, rank)     b: (rank, outputs)
    """
    return x @ weights + alpha / len(b) * (x @ a @ b)


def lora_backward(
    x: np.ndarray,
    weights: np.ndarray,
    a: np.ndarray,
    b: np.ndarray,
    grad_out: np.ndarray,
    alpha: float,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return (grad_x, grad_a, grad_b). The weights are frozen, and get none."""
    grad_update = alpha / len(b) * grad_out
    grad_thin = grad_update @ b.T
    grad_x = grad_out @ weights.T + grad_thin @ a.T
    return grad_x, x.T @ grad_thin, (x @ a).T @ grad_update


def lora_merge(weights: np.ndarray, a: np.ndarray, b: np.ndarray, alpha: float) -> np.ndarray:
    """Return the weights of one plain layer that gives the same outputs."""
    return weights + alpha / len(b) * (a @ b)
