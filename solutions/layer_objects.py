"""Layers as objects: each one keeps its own parameters."""

from typing import Any

import numpy as np

from dense_backward import dense_backward
from dense_forward import dense_forward
from tensor_autograd import Tensor, wrap


class DenseLayer:
    """A dense layer that owns its weights and bias."""

    def __init__(self, weights: np.ndarray, bias: np.ndarray) -> None:
        """Keep both as Tensors, in self.weights and self.bias."""
        self.weights = Tensor(weights)
        self.bias = Tensor(bias)

    def __call__(self, x: Tensor) -> Tensor:
        """Return the outputs, (batch, outputs), for x of (batch, inputs)."""
        dense = wrap(dense_forward, lambda x, w, _, grad_out: dense_backward(x, w, grad_out))
        return dense(x, self.weights, self.bias)

    def parameters(self) -> list[Tensor]:
        """Return [self.weights, self.bias]."""
        return [self.weights, self.bias]


class Sequential:
    """Layers, one after another, as one layer."""

    def __init__(self, layers: list[Any]) -> None:
        """Each layer takes one Tensor and gives one. It may have no parameters()."""
        self.layers = layers

    def __call__(self, x: Tensor) -> Tensor:
        """Return the last layer's output."""
        for layer in self.layers:
            x = layer(x)
        return x

    def parameters(self) -> list[Tensor]:
        """Return every layer's parameters in one list, in order, and each only once."""
        owners = [layer for layer in self.layers if hasattr(layer, "parameters")]
        every = [param for layer in owners for param in layer.parameters()]
        return list(dict.fromkeys(every))  # a dict keeps the first of each
