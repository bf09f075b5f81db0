"""A mixture of experts: many layers, of which each token uses a few.

More weights let a model know more, but make every token cost more. So put
several swiglu layers, the experts, where there was one, and send each token to
just k of them. With 8 experts and k = 2, that is 8 times the weights for twice
the work. A small dense layer with no bias, the router, chooses for token t:

    logits[t, e] = the dot product of x[t] and column e of router
    chosen       = the k experts with the highest logits[t]
    gates[t]     = for the chosen, the softmax of just their logits; otherwise 0
    out[t]       = the sum, over experts e, of gates[t, e] * (expert e on x[t])

With k = 2, the logits [1, -4, 2] choose experts 0 and 2. The softmax of [1, 2]
is [0.269, 0.731], so the gates are [0.269, 0, 0.731]. If those two experts turn
the token into [10] and [20], its out is 0.269 * 10 + 0.731 * 20 = 17.31. These
gates are shares of a token, and no relation of the gate inside swiglu.

Logits, and what goes into SiLU, lie from -1000 to 1000. The checks have no tie,
or near tie, between the last expert chosen and the first left out. k is from 1
to the number of experts. Any axis may have size 1. Change no argument.

The checks see only results, but the saving comes from running each expert on
its own tokens alone. Skip one that has none: your swiglu need not take 0 rows.

Tools: your softmax (rank 1 to 3) and swiglu. np.argsort gives the positions
that would sort each row, lowest first: for [30, 10, 20] they are [1, 2, 0].
To pick several columns from each row, index with a column of row numbers, such
as rows = np.arange(2)[:, None]. If a is [[1, 2, 3], [4, 5, 6]], and picks is
[[2, 0], [0, 1]], then a[rows, picks] is [[3, 1], [4, 5]]. A mask with one True
or False a row picks whole rows: a[[False, True]] is [[4, 5, 6]]. You can assign
to both kinds of pick.

In Hugging Face's transformers: `MixtralSparseMoeBlock`.
The paper: Jiang and others, "Mixtral of Experts".
"""

import numpy as np

from softmax import softmax
from swiglu import swiglu


def route_tokens(x: np.ndarray, router: np.ndarray, k: int) -> np.ndarray:
    """Return the gates, (tokens, experts). Each row sums to 1.

    x: (tokens, width)    router: (width, experts)

    >>> x, router = np.array([[1.0], [-1.0]]), np.array([[1.0, -4.0, 2.0]])
    >>> gates = route_tokens(x, router, 2)
    >>> np.allclose(gates, [[0.269, 0, 0.731], [0.007, 0.993, 0]], atol=0.001)
    True
    """
    raise NotImplementedError


def mixture_of_experts(
    x: np.ndarray,
    router: np.ndarray,
    experts: list[tuple[np.ndarray, np.ndarray, np.ndarray]],
    k: int,
) -> np.ndarray:
    """Return out, (tokens, width). x and router are as in route_tokens.

    experts holds swiglu's (gate, up, down) for each column of router, in order.
    gate and up: (width, hidden)    down: (hidden, width)

    silu(20) is all but 20, so these experts turn [1] into [10], [60] and [20]:

    >>> x, router = np.array([[1.0]]), np.array([[1.0, -4.0, 2.0]])
    >>> experts = [(20 * x, x, down * x) for down in [0.5, 3.0, 1.0]]
    >>> np.allclose(mixture_of_experts(x, router, experts, 2), [[17.3106]])
    True
    """
    raise NotImplementedError
