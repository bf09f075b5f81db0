"""Quantization: keep each weight in one byte.

A model's weights are floats of 4 bytes each, so 7 billion of them fill 28 GB.
One byte has room for any whole number from -127 to 127. To quantize is to keep
such a number, a code, for each weight, and a few scales to turn them back:

    weights[i, j] is about codes[i, j] * scales[j]

Each column, which is one output's weights, has a scale of its own, so that a
huge weight spoils no other column. The weight farthest from 0 gets the code 127
or -127, and 0 gets 0. With |w| for the size of w, without its sign:

    scales[j]   = (the largest |weights[i, j]| in column j) / 127
    codes[i, j] = weights[i, j] / scales[j], rounded to the nearest integer

The column [0.5, -2.54, 0.037] has the scale 2.54 / 127 = 0.02. Divided by that
it is [25, -127, 1.85], so its codes are [25, -127, 2]. They stand for
[0.5, -2.54, 0.04]: no weight is off by more than half the scale.

A column of zeros would divide 0 by 0. Give it the scale 1, and the codes 0. Any
other column follows the formula, however tiny its weights, so add no epsilon.
A half, such as 2.5, may be rounded either way: the checks never come near one.

To use the layer, multiply x by the weights that the codes stand for. x is not
quantized. A whole column shares one scale, so you can apply it after the matrix
product, to that column's output, with far fewer multiplications.

Any axis may have size 1. Leave the arguments unchanged.

Tools: np.abs, np.max with axis=, and np.where. np.round([1.7, -0.8]) gives the
floats [2.0, -1.0]. a.astype(np.int8) copies an array into integers of one byte,
but by itself it just cuts off the fractions: [1.7, -0.8] becomes [1, 0].

In Keras: `layer.quantize("int8")`, which keeps 1 / scale, and quantizes x too.
The paper: Dettmers and others, "LLM.int8()", where this is called absmax.
"""

import numpy as np


def quantize_int8(weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return (codes, scales), for weights of shape (inputs, outputs).

    codes: (inputs, outputs), of any integer type    scales: (outputs,) floats

    >>> weights = np.array([[0.5, 0.0], [-2.54, 0.0], [0.037, 0.0]])
    >>> codes, scales = quantize_int8(weights)
    >>> codes.tolist()
    [[25, 0], [-127, 0], [2, 0]]
    >>> np.allclose(scales, [0.02, 1])
    True
    """
    largest = np.abs(weights).max(axis=0)
    scales = np.where(largest > 0, largest / 127, 1.0)
    return np.round(weights / scales).astype(np.int8), scales


def quantized_matmul(x: np.ndarray, codes: np.ndarray, scales: np.ndarray) -> np.ndarray:
    """Return x times the weights that the codes stand for: (batch, outputs).

    x: (batch, inputs)    scales: (outputs,), all above 0
    codes: (inputs, outputs), integers from -127 to 127. The checks give them as
    NumPy's usual integers, int64.

    >>> x, codes = np.array([[1.0, 0.5]]), np.array([[25, 127], [-127, 10]])
    >>> out = quantized_matmul(x, codes, np.array([0.02, 0.5]))
    >>> np.allclose(out, [[-0.77, 66]])
    True
    """
    return x @ codes * scales
