"""Autograd: numbers that remember how they were made."""

import math


class Value:
    """One number, and the Values that it was worked out from."""

    def __init__(self, data: float, parents: list[tuple["Value", float]] | None = None):  # given
        self.data = data
        self.grad = 0.0
        self.parents = parents or []  # (parent, this Value's slope in that parent)

    def __add__(self, other: "Value") -> "Value":
        """Return self + other."""
        return Value(self.data + other.data, [(self, 1.0), (other, 1.0)])

    def __mul__(self, other: "Value") -> "Value":
        """Return self * other."""
        return Value(self.data * other.data, [(self, other.data), (other, self.data)])

    def __pow__(self, exponent: float) -> "Value":
        """Return self ** exponent."""
        slope = exponent * self.data ** (exponent - 1)
        return Value(self.data**exponent, [(self, slope)])

    def exp(self) -> "Value":
        """Return e to the power of self."""
        result = math.exp(self.data)
        return Value(result, [(self, result)])

    def relu(self) -> "Value":
        """Return ReLU of self."""
        return Value(max(self.data, 0.0), [(self, float(self.data > 0))])

    def backward(self) -> None:
        """Set self.grad to 1, and add to the grad of each Value that led to self."""
        self.grad = 1.0
        for node in reversed(self._after_its_parents([])):
            for parent, slope in node.parents:
                parent.grad += slope * node.grad

    def _after_its_parents(self, order: list["Value"]) -> list["Value"]:
        if self not in order:
            for parent, _ in self.parents:
                parent._after_its_parents(order)
            order.append(self)
        return order
