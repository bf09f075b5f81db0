"""Sigmoid: squash any number into the range from 0 to 1.

A neuron's output can be any number. To answer a yes-or-no question, such as
"is this a dog?", we want the probability of yes. The sigmoid is the activation
that turns the one into the other:

    sigmoid(x) = 1 / (1 + e^(-x))

At 0 it is 1 / (1 + 1), one half. For large x, e^(-x) is nearly 0, so it nears
1. For very negative x, e^(-x) is huge, so it nears 0. Its graph is an S.

It must work for any x from -1000 to 1000, though e^1000 is too large for a
float. That is called overflow. Python's math.exp raises an error there. NumPy
prints a warning, which does no harm, and goes on with inf, for infinity.

Tools: np.exp. Mind what inf does: 5 + inf is inf, and 5 / inf is 0. But
inf / inf and 0 * inf are nan, "not a number", which you must never return.

In Keras: `activation="sigmoid"`.
"""

import numpy as np


def sigmoid(x: np.ndarray) -> np.ndarray:
    """Return the sigmoid of each element, in the shape of x.

    x has rank 1 to 3. Leave it unchanged.

    >>> x = np.array([-1000.0, 0.0, 2.0])
    >>> np.allclose(sigmoid(x), [0, 0.5, 0.881], atol=0.001)  # to within 0.001
    True
    """
    with np.errstate(over="ignore"):  # an infinite denominator gives 0, which is right
        return 1 / (1 + np.exp(-x))
