"""Backpropagation: every gradient of a network, from one pass each way.

Forwards, each dense layer is followed by ReLU, except the last: its outputs
are the logits, and the loss is their mean softmax cross-entropy. With two:

    x -> dense -> relu -> dense -> logits -> loss

Backwards, the chain rule visits the same steps in reverse. Each is handed the
gradient for its output, and hands on the gradient for its input. To do that it
needs the input that it had on the way forwards, so keep those.

Your earlier functions do all the arithmetic, and their conventions hold: ReLU's
slope at 0 is 0, logits may reach 10,000 either way, and nothing is clipped.
Any axis may have size 1. Leave the arguments unchanged, the list included.

In Keras: `tape.gradient(loss, model.trainable_weights)`, inside `fit`.
"""

import numpy as np

from dense_backward import dense_backward
from dense_forward import dense_forward
from relu import relu, relu_backward
from softmax_cross_entropy import softmax_cross_entropy


def backprop(
    x: np.ndarray, labels: np.ndarray, layers: list[tuple[np.ndarray, np.ndarray]]
) -> tuple[float, list[tuple[np.ndarray, np.ndarray]]]:
    """Return (loss, grads), with a (grad_weights, grad_bias) for each layer.

    x: (batch, inputs)    labels: (batch,) integers
    layers: one or more (weights, bias), first to last; grads is in that order

    >>> layers = [(np.ones((1, 1)), np.zeros(1)), (np.zeros((1, 2)), np.zeros(2))]
    >>> loss, grads = backprop(np.array([[4.0]]), np.array([0]), layers)
    >>> round(loss, 3), grads[1]
    (0.693, (array([[-2.,  2.]]), array([-0.5,  0.5])))
    """
    inputs = [x]  # what each layer is given
    for weights, bias in layers[:-1]:
        inputs.append(relu(dense_forward(inputs[-1], weights, bias)))
    logits = dense_forward(inputs[-1], *layers[-1])
    loss, grad = softmax_cross_entropy(labels, logits)

    grads = []
    for i in reversed(range(len(layers))):
        grad, grad_weights, grad_bias = dense_backward(inputs[i], layers[i][0], grad)
        grads.append((grad_weights, grad_bias))
        if i > 0:
            # ReLU's output is positive just where its input was, so either will do here.
            grad = relu_backward(inputs[i], grad)
    return loss, grads[::-1]
