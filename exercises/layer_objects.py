"""Layers as objects: each one keeps its own parameters.

So far you have carried a list of (weights, bias) around, and handed the right
pair to each step. With many kinds of layer, that grows unwieldy. So libraries
make each layer an object, which keeps its parameters as Tensors. You call it
like a function, and ask it for its parameters() when it is time to train:

    model = Sequential([
        DenseLayer(w1, b1), wrap(relu, relu_backward), DenseLayer(w2, b2)
    ])
    out = model(Tensor(x))
    out.backward(grad_out)     # now each of model.parameters() has its grad

DenseLayer computes x @ weights + bias, as one step of the graph, so that
backward reaches x, the weights and the bias. With x = [[1, 2]], weights =
[[3], [4]] and bias = [5], it gives [[16]]. A grad_out of [[10]] then hands
[[30, 40]] to x, [[10], [20]] to the weights and [10] to the bias.

Your dense_forward and dense_backward do the arithmetic, but do not quite fit
wrap. It hands backward all of forward's arguments, and dense_backward takes no
bias. Put a small function between them.

Training gives a parameter new data between one pass and the next. So keep the
same two Tensors for good, and use whatever data they hold at each call.

Sequential feeds each layer's output to the next. A layer is anything that can
be called with one Tensor and gives one: a DenseLayer, another Sequential, an
object of some other class, or a plain function. Some have no parameters method.

A layer may come twice, and one of another class may list a Tensor that others
list too. Its grad then adds up by itself, but parameters() must list it only
once, where it first appears, or training would move it twice. Two Tensors with
equal data are still two. Leave the arrays and lists that you are given
unchanged, a layer's own list included.

Tools: Python turns layer(x) into layer.__call__(x). hasattr(thing, "name")
tells whether thing.name exists: hasattr([], "append") is True, and
hasattr(5, "append") is False. As with a Value, `in` looks for that very Tensor.
Keep the import of Tensor, since the checks use it too.

In Keras: `layers.Dense`, `Sequential` and `model.trainable_weights`.
"""

from typing import Any

import numpy as np

from dense_backward import dense_backward
from dense_forward import dense_forward
from tensor_autograd import Tensor, wrap


class DenseLayer:
    """A dense layer that owns its weights and bias.

    weights: (inputs, outputs)    bias: (outputs,)    Any axis may have size 1.

    >>> layer = DenseLayer(np.array([[3.0], [4.0]]), np.array([5.0]))
    >>> out = layer(Tensor(np.array([[1.0, 2.0]])))
    >>> out.backward(np.array([[10.0]]))
    >>> np.allclose(out.data, 16), np.allclose(layer.weights.grad, [[10], [20]])
    (True, True)
    """

    def __init__(self, weights: np.ndarray, bias: np.ndarray) -> None:
        """Keep both as Tensors, in self.weights and self.bias."""
        raise NotImplementedError

    def __call__(self, x: Tensor) -> Tensor:
        """Return the outputs, (batch, outputs), for x of (batch, inputs)."""
        raise NotImplementedError

    def parameters(self) -> list[Tensor]:
        """Return a list of the two Tensors: the weights, then the bias."""
        raise NotImplementedError


class Sequential:
    """Layers, one after another, as one layer.

    >>> layer = DenseLayer(np.array([[2.0]]), np.array([1.0]))
    >>> model = Sequential([layer, layer])
    >>> np.allclose(model(Tensor(np.array([[3.0]]))).data, 15)
    True
    >>> len(model.parameters())
    2
    """

    def __init__(self, layers: list[Any]) -> None:
        """Keep the layers: one or more, from first to last."""
        raise NotImplementedError

    def __call__(self, x: Tensor) -> Tensor:
        """Return the last layer's output."""
        raise NotImplementedError

    def parameters(self) -> list[Tensor]:
        """Return one list of all the layers' Tensors, in order, each once."""
        raise NotImplementedError
