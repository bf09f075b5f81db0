"""Tensors: autograd for whole arrays, and for any layer."""

from collections.abc import Callable
from typing import Any

import numpy as np

from unbroadcast import unbroadcast


class Tensor:
    """An array, and the Tensors that it was worked out from."""

    def __init__(self, data: np.ndarray, parents: Any = (), hand_back: Any = None):  # given
        self.data = np.asarray(data)
        self.grad = np.zeros_like(self.data)
        self.parents: list[Tensor] = list(parents)
        self.hand_back = hand_back  # from this Tensor's grad to a list of one for each parent

    def __add__(self, other: "Tensor") -> "Tensor":
        """Return self + other, with broadcasting."""
        a, b = self.data, other.data

        def hand_back(grad_out: np.ndarray) -> list[np.ndarray]:
            return [unbroadcast(grad_out, a.shape), unbroadcast(grad_out, b.shape)]

        return Tensor(a + b, [self, other], hand_back)

    def __mul__(self, other: "Tensor") -> "Tensor":
        """Return self * other, element by element, with broadcasting."""
        a, b = self.data, other.data

        def hand_back(grad_out: np.ndarray) -> list[np.ndarray]:
            return [unbroadcast(grad_out * b, a.shape), unbroadcast(grad_out * a, b.shape)]

        return Tensor(a * b, [self, other], hand_back)

    def backward(self, grad_out: np.ndarray) -> None:
        """Set self.grad to grad_out, and add to the grad of each Tensor that led to self."""
        self.grad = grad_out.copy()
        for node in reversed(self._after_its_parents([])):
            if node.parents:
                for parent, grad in zip(node.parents, node.hand_back(node.grad), strict=True):
                    parent.grad += grad

    def _after_its_parents(self, order: list["Tensor"]) -> list["Tensor"]:
        if self not in order:
            for parent in self.parents:
                parent._after_its_parents(order)
            order.append(self)
        return order


def wrap(forward: Callable[..., Any], backward: Callable[..., Any]) -> Callable[..., Tensor]:
    """Return a function like forward that takes Tensors, and gives a Tensor."""

    def wrapped(*arguments: Any, **options: Any) -> Tensor:
        parents = [each for each in arguments if isinstance(each, Tensor)]
        arrays = [each.data if isinstance(each, Tensor) else each for each in arguments]

        def hand_back(grad_out: np.ndarray) -> Any:
            grads = backward(*arrays, grad_out, **options)
            return grads if len(parents) > 1 else [grads]

        return Tensor(forward(*arrays, **options), parents, hand_back)

    return wrapped
