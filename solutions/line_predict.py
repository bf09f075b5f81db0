"""A line as a model: predict y from x, with y = m * x + c.

A model is a formula that turns an input into a guess, called a prediction.
Ours is a straight line. Say that x is the length of a taxi ride in km, and we
want to predict its fare:

    prediction = m * x + c

The slope m is the price of each km. The intercept c is the fare at 0 km. These
two numbers are the model's parameters. Learning means finding good parameters
from examples, and by the end of this chapter your code will do that. A neural
network is the same idea, with a longer formula and many more parameters.

Each example, here one ride, is called a sample. The array x holds one number
for each sample, and all the samples share the same m and c. With m = 2, c = 3:

    x            0    1    4
    prediction   3    5   11

Tools: * and + between an array and a plain number work on every element at
once, so you need no loop.

In Keras, a library for neural networks, this model is `layers.Dense(1)`.
"""

import numpy as np


def line_predict(x: np.ndarray, m: float, c: float) -> np.ndarray:
    """Return a new array of shape (samples,): one prediction for each sample.

    x has shape (samples,), with one or more floats or integers. Leave it
    unchanged. m and c are floats. Any number here may be 0 or negative.

    >>> x = np.array([0.0, 1.0, 4.0])
    >>> np.allclose(line_predict(x, 2.0, 3.0), [3, 5, 11])
    True
    """
    return m * x + c
