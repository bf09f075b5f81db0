"""GELU: a ReLU with a rounded corner.

ReLU multiplies x by a gate that is either shut, 0, or open, 1. While it is
shut, no gradient gets through. The Gaussian error linear unit, which GPTs use,
opens its gate gradually. It is built from tanh, an S-shaped curve like the
sigmoid, but one that runs from -1 to 1. With ROOT and CUBIC as given below:

    u = ROOT * (x + CUBIC * x^3)        gate = (1 + t) / 2
    t = tanh(u)                         out  = x * gate

Backwards, a nudge to x moves both factors of x * gate. Each move counts times
the other factor, and the two add up. That is the product rule:

    slope = gate + x * (the gate's slope)

x reaches the gate through u and then t, so the chain rule multiplies three
slopes. That of the gate in t is 1 / 2, that of tanh is 1 - t^2, and a cube's is
three times the square:

    the gate's slope = (1 / 2) * (1 - t^2) * ROOT * (1 + 3 * CUBIC * x^2)

As with ReLU, d loss / d x is grad_out times the slope. At x = 1, u is 0.834 and
t is 0.682. The gate is 0.841 and its slope 0.242, which makes the slope 1.083.

    x        -2       -1       0      1       2
    gate      0.023    0.159   0.5    0.841   0.977
    out      -0.045   -0.159   0      0.841   1.955
    slope    -0.086   -0.083   0.5    1.083   1.086

x may lie anywhere from -1000 to 1000, and any axis may have size 1. Leave the
arguments unchanged, and keep nothing between calls.

Tools: np.tanh works on each element and never overflows: it turns [-50, 0, 1]
into [-1, 0, 0.762]. On an array, x * x * x is much quicker than x**3, which you
will notice when you train a GPT.

In Keras: `activations.gelu(x, approximate=True)`. The paper (Hendrycks and
Gimpel, 2016) also has an exact form, Keras's default, whose gate uses a
function called erf. It differs by up to 0.0005. Write the tanh form, as GPT-2
has it.
"""

import math

import numpy as np

ROOT = math.sqrt(2 / math.pi)  # given
CUBIC = 0.044715  # given


def gelu(x: np.ndarray) -> np.ndarray:
    """Return GELU of each element, in the shape of x, which has rank 1 to 3.

    >>> np.allclose(gelu(np.array([-1.0, 0.0, 2.0])), [-0.158808, 0, 1.954598])
    True
    """
    raise NotImplementedError


def gelu_backward(x: np.ndarray, grad_out: np.ndarray) -> np.ndarray:
    """Return d loss / d x for each element, in the shape of x.

    x: what gelu was given, rank 1 to 3    grad_out: the same shape

    >>> x, grad_out = np.array([0.0, 2.0]), np.array([-6.0, 10.0])
    >>> np.allclose(gelu_backward(x, grad_out), [-3, 10.86099])
    True
    """
    raise NotImplementedError
