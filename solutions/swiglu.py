"""SwiGLU: a feed-forward layer with a gate.

In your transformer block, the feed-forward layer widens each token's row, bends
it, and narrows it again. Llama widens the row twice, with two sets of weights.
One result is the content. The other, once bent, says how much of each number to
let through, like a row of taps. At equal size, such models learn a bit better.

The bend is SiLU, also called Swish. Like GELU it is a rounded ReLU: near 0 for
very negative x, near x for large x, and a little below 0 just left of 0.

    silu(x) = x * sigmoid(x)

The layer has three matrices of weights, gate, up and down, and no biases:

    opening = silu(x @ gate)
    content = x @ up
    out     = (opening times content, element by element) @ down

For example, take x = [1, 2], gate = [[1, -1], [0, -2]], up = [[2, 0], [1, 3]]
and down = [[1, 0], [1, 1]]:

    x @ gate         [1,     -5    ]
    opening          [0.731, -0.033]      the second tap is nearly shut
    content          [4,      6    ]
    their product    [2.924, -0.201]
    out              [2.723, -0.201]

Whatever goes into SiLU lies from -1000 to 1000, as your sigmoid expects. Leave
the arguments unchanged.

Tools: your sigmoid, * and @. With a matrix on its right, @ takes any rank on
its left: (3,) @ (3, 4) is (4,), and (5, 2, 3) @ (3, 4) is (5, 2, 4). Python
works through * and @ from left to right, so a * (b @ c) needs its brackets.

In Keras: `activation="silu"`. The whole layer is `LlamaMLP` in Hugging Face's
transformers. The paper is Shazeer (2020), "GLU Variants Improve Transformer".
GLU stands for gated linear unit.
"""

import numpy as np

from sigmoid import sigmoid


def silu(x: np.ndarray) -> np.ndarray:
    """Return SiLU of each element, in the shape of x, which has rank 1 to 3.

    >>> out = silu(np.array([-1000.0, -5.0, 0.0, 1.0]))
    >>> np.allclose(out, [0, -0.033, 0, 0.731], atol=0.001)  # to within 0.001
    True
    """
    return x * sigmoid(x)


def swiglu(x: np.ndarray, gate: np.ndarray, up: np.ndarray, down: np.ndarray) -> np.ndarray:
    """Return out, in the shape of x: (..., width), of rank 1 to 3.

    gate and up: (width, hidden)    down: (hidden, width)
    Any axis may have size 1.

    >>> gate = np.array([[1.0, -1.0], [0.0, -2.0]])
    >>> up = np.array([[2.0, 0.0], [1.0, 3.0]])
    >>> down = np.array([[1.0, 0.0], [1.0, 1.0]])
    >>> out = swiglu(np.array([1.0, 2.0]), gate, up, down)
    >>> np.allclose(out, [2.723, -0.201], atol=0.001)
    True
    """
    return (silu(x @ gate) * (x @ up)) @ down
