"""Autograd: numbers that remember how they were made.

In backprop you chained the backward steps by hand, for one kind of network.
Autograd does it for any formula. Each number lives in an object, a Value.
Arithmetic on Values gives a new Value, which notes its parents (the Values that
it was made from) and its own slope in each. This web of Values is a graph, and
those with no parents are its leaves. From the leaves a = 3 and b = 2:

                   data    parents, each with a slope
    p   = a * b      6     (a, 2), (b, 3)
    q   = p + a      9     (p, 1), (a, 1)
    out = p * q     54     (p, 9), (q, 6)

out.backward() finds the slope of out in each Value that led to it: that Value's
grad. Out's own is 1. Then the Values take turns. By the chain rule, each hands
every parent its own grad times the slope in that parent. The parent adds this
to its grad, since a number with several paths to out gets the sum of them all.

    turn    its grad      it hands back
    out     1             9 to p, and 6 to q
    q       6             6 to p, and 6 to a
    p       9 + 6 = 15    30 to a, and 45 to b

So a.grad is 6 + 30 = 36, and b.grad is 45. Calculus agrees: out is
a^2 * (b^2 + b), with the slopes 2 * 3 * 6 in a, and 9 * 5 in b.

The order matters: had p gone before q, it would have handed back 9, not 15. A
Value must wait for all that were made from it. So first list the Values, each
once, and each after its parents: a, b, p, q, out. Then go through that list
backwards. To list a Value: if it is there already, do nothing. Otherwise list
each of its parents in this same way, and then put it at the end.

Never reset a grad: a leaf that serves in two graphs collects from both. Values
that did not lead to out keep their grads, and no Value's data ever changes.

You may assume that both sides of + and * are Values, perhaps the same one, and
that data is a float. backward is called once for a graph, and never on a leaf.
Two graphs share only leaves. None is more than about 100 steps deep, or has
more than a few thousand paths.

Tools: math.exp, and three things from Python.
- Value(3.0) makes an object, and runs __init__ on it, as self. A method may
  make more objects of its own class, and you may add methods of your own.
- Python turns a + b into a.__add__(b), so that a is self and b is other. In the
  same way, * calls __mul__, and ** calls __pow__.
- A function may call itself, which is recursion. Here count(3, []) gives
  [1, 2, 3], as each call waits for the one below it, and all share one list:

      def count(n, found):
          if n > 1:
              count(n - 1, found)
          found.append(n)
          return found

`a in found` tells whether a list holds that very Value, whatever its data.

In TensorFlow: `tf.GradientTape`. The method is called reverse-mode automatic
differentiation (Linnainmaa, 1970), and this class follows Karpathy's micrograd.
"""

import math


class Value:
    """One number, and the Values that it was worked out from.

    Each of the five operations returns a new Value, with its parents noted.

    >>> a, b = Value(3.0), Value(2.0)
    >>> p = a * b
    >>> out = p * (p + a)
    >>> out.backward()
    >>> float(out.data), float(p.grad), float(a.grad), float(b.grad)
    (54.0, 15.0, 36.0, 45.0)
    """

    def __init__(self, data: float, parents: list[tuple["Value", float]] | None = None):  # given
        self.data = data
        self.grad = 0.0
        self.parents = parents or []  # pairs: (a parent, this Value's slope in that parent)

    def __add__(self, other: "Value") -> "Value":
        """Return self + other. Nudge either one, and the sum moves as far."""
        raise NotImplementedError

    def __mul__(self, other: "Value") -> "Value":
        """Return self * other. The slope in each is the number it multiplies."""
        raise NotImplementedError

    def __pow__(self, exponent: float) -> "Value":
        """Return self ** exponent. The slope of x^n is n * x^(n - 1).

        exponent is a plain number, not a Value. It may be 0, negative or a
        fraction. x is 0 only if n is 1 or more, and negative only if n is whole.
        """
        raise NotImplementedError

    def exp(self) -> "Value":
        """Return e^x, for data x from -30 to 30. The slope of e^x is e^x."""
        raise NotImplementedError

    def relu(self) -> "Value":
        """Return ReLU of self, as a new Value. Its slope at 0 is 0, as before."""
        raise NotImplementedError

    def backward(self) -> None:
        """Set self.grad to 1, and add to the grad of each Value that led to it."""
        raise NotImplementedError
