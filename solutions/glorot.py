"""Glorot initialisation: random starting weights of just the right size.

Training needs weights to start from. If all were equal, a layer's outputs would
be copies of each other, and could not learn different things. So weights start
random. But how large? Too large, and the numbers grow with every layer; too
small, and they fade to nothing.

Measure their size by the variance, the mean squared distance from the mean.
Call a layer's number of inputs fan_in, and of outputs fan_out. An output adds
up fan_in products. Take two facts about unrelated random numbers around 0 on
trust: multiplying them multiplies their variances, and adding adds them. So
weights with a variance of 1 / fan_in keep the outputs as large as the inputs.
Going backwards a gradient adds up fan_out products, which asks for 1 / fan_out.
Glorot and Bengio (2010) settle between the two, on 2 / (fan_in + fan_out).

Numbers spread evenly ("uniformly") from -limit to limit have a variance of
limit^2 / 3. Set the two equal, and you get

    limit = sqrt(6 / (fan_in + fan_out))

The randomness is handed to you: draws holds random numbers spread evenly from
0 up to 1. Stretch them along a straight line, so that 0 becomes -limit, 0.5
becomes 0, and 1 would become limit. With 1 input and 2 outputs, the limit is
sqrt(6 / 3) = 1.414, and a draw of 0.75 becomes half of that, 0.707.

Tools: .shape, np.sqrt, and arithmetic on whole arrays.

In Keras: `kernel_initializer="glorot_uniform"`, the default for `Dense`. Some
textbooks call it Xavier initialisation, and some count only fan_in.
"""

import numpy as np


def glorot_uniform(draws: np.ndarray) -> np.ndarray:
    """Return a weight for each draw, in a new array of the same shape.

    draws: (fan_in, fan_out). Either axis may have size 1. Leave it unchanged.

    >>> weights = glorot_uniform(np.array([[0.0, 0.75]]))
    >>> np.allclose(weights, [[-1.414, 0.707]], atol=0.001)
    True
    """
    fan_in, fan_out = draws.shape
    limit = (6 / (fan_in + fan_out)) ** 0.5
    return limit * (2 * draws - 1)
