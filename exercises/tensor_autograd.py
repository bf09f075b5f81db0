"""Tensors: autograd for whole arrays, and for any layer.

A Value for every number would be far too slow for a network. A Tensor holds a
whole array, with a grad of the same shape. It cannot note one slope for each
parent, so it notes a function, hand_back. Given the Tensor's own grad, that
returns a list with a gradient for each parent. A leaf has no parents, and its
hand_back is None. Element by element, the rules are those of Value:

    out = a + b     hands back    grad_out to a,        grad_out to b
    out = a * b     hands back    grad_out * b to a,    grad_out * a to b

Either side may have been stretched, so unbroadcast each gradient to the shape
of its parent. With a = [1, 2], b = [10] and grad_out = [3, 4], a * b hands
[30, 40] to a. For b it has [3, 8], which adds up to [11].

backward works as before: list the Tensors, each once and after its parents, and
give them their turns from the end. It starts from a grad_out that you are
given, not from 1. Each Tensor gets exactly one turn. To follow every path
separately would make a deep network crawl, so the checks count the calls.

You have already written many pairs of a forward and a backward function. wrap
turns any such pair into one operation on Tensors:

    wrap(relu, relu_backward)(x)                            x is a Tensor
    wrap(embedding, embedding_backward)(indices, table)     only table is one
    wrap(attention, attention_backward)(q, k, v, causal=True)    next chapter

The new function calls forward with each Tensor replaced by its data, and with
the other arguments as they came. The result is the data of a new Tensor, whose
parents are the Tensors among the arguments. Its hand_back calls backward with
those same arguments, and then grad_out. Options, which are the arguments given
by name, go to both functions. backward returns a gradient for each Tensor, in
order, and none for the rest: for one Tensor the bare array, and for several a
tuple or a list. A Tensor that is given twice gets two. There is at least one
Tensor, and no option is one.

As with Value: never reset a grad or change any data, and leave alone what did
not lead to the result. Both sides of + and * are Tensors. One Tensor may be
given twice, and one wrapped function used many times. backward is called once
for a graph, and never on a leaf. Graphs share only leaves, and are no larger
than before. data holds floats, and has rank 0 to 4. Leave the caller's arrays
unchanged, grad_out too.

Tools: your unbroadcast and zip. isinstance(x, Tensor) tells whether x is one.
A function that is made inside another remembers the outer one's variables, even
after that has returned. It is called a closure:

    def twice(f):
        def new(*arguments, **options):
            return 2 * f(*arguments, **options)
        return new

twice(round)(1.26, ndigits=1) is 2.6. In a def, * gathers the unnamed arguments
into a tuple, here (1.26,), and ** gathers the named ones, here {"ndigits": 1}.
In a call, they spread them out again, and more may follow: f(*arguments, 5).

In TensorFlow: `tf.GradientTape`, and `tf.custom_gradient` in place of wrap.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from unbroadcast import unbroadcast


class Tensor:
    """An array, and the Tensors that it was worked out from.

    >>> a, b = Tensor(np.array([1.0, 2.0])), Tensor(np.array([10.0]))
    >>> out = a * b
    >>> out.backward(np.array([3.0, 4.0]))
    >>> np.allclose(out.data, [10, 20])
    True
    >>> np.allclose(a.grad, [30, 40]), np.allclose(b.grad, [11])
    (True, True)
    """

    def __init__(self, data: np.ndarray, parents: Any = (), hand_back: Any = None):  # given
        self.data = np.asarray(data)
        self.grad = np.zeros_like(self.data)
        self.parents: list[Tensor] = list(parents)
        self.hand_back = hand_back  # a function: this Tensor's grad -> one for each parent

    def __add__(self, other: "Tensor") -> "Tensor":
        """Return a new Tensor, self + other, with broadcasting."""
        raise NotImplementedError

    def __mul__(self, other: "Tensor") -> "Tensor":
        """Return a new Tensor, self * other, with broadcasting."""
        raise NotImplementedError

    def backward(self, grad_out: np.ndarray) -> None:
        """Set self.grad to grad_out, an array in the shape of self.data.

        Then add to the grad of each Tensor that led to self.
        """
        raise NotImplementedError


def wrap(forward: Callable[..., Any], backward: Callable[..., Any]) -> Callable[..., Tensor]:
    """Return a function like forward that takes Tensors, and gives a Tensor.

    >>> def triple(x):
    ...     return 3 * x
    >>> def triple_backward(x, grad_out):
    ...     return 3 * grad_out
    >>> x = Tensor(np.array([1.0, 2.0]))
    >>> out = wrap(triple, triple_backward)(x)
    >>> out.backward(np.array([10.0, 20.0]))
    >>> np.allclose(out.data, [3, 6]), np.allclose(x.grad, [30, 60])
    (True, True)
    """
    raise NotImplementedError
