"""Quantization: keep each weight in one byte."""

import numpy as np


def quantize_int8(weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return (codes, scales): integers shaped like weights, and floats, (outputs,).

    weights: (inputs, outputs). A column of zeros has a scale of 1.
    """
    largest = np.abs(weights).max(axis=0)
    scales = np.where(largest > 0, largest / 127, 1.0)
    return np.round(weights / scales).astype(np.int8), scales


def quantized_matmul(x: np.ndarray, codes: np.ndarray, scales: np.ndarray) -> np.ndarray:
    """Return x, (batch, inputs), times the weights that codes and scales stand for."""
    return x @ codes * scales
