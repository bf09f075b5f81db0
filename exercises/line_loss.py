"""The loss: one number for how badly a line fits the samples.

To learn, we need the right answers. A sample's right answer, such as the fare
that was really paid, is its target. The array y holds the targets. An error is
how far a prediction is above its target, and the loss scores them all:

    error = prediction - target
    loss  = the mean of the squared errors

Why square? Errors of 3 and -3 would cancel, but their squares cannot. Why the
mean? So that the loss does not grow just because there are more samples. A
lower loss is a better fit, and 0 is a perfect one. With m = 2 and c = 1:

    x               1    2    3
    prediction      3    5    7
    target          2    7    6
    error           1   -2    1
    squared error   1    4    1      loss = (1 + 4 + 1) / 3 = 2

You have already written the predictions. Below, the line
`from line_predict import line_predict` means "from my file line_predict.py,
fetch the function line_predict". Call it as if it were defined here. It runs
your own code, so finish that exercise first.

Tools: ** squares every element, and np.mean averages an array.

In Keras, this loss is the mean squared error, `loss="mse"`.
"""

import numpy as np

from line_predict import line_predict


def line_loss(x: np.ndarray, y: np.ndarray, m: float, c: float) -> float:
    """Return one number: the loss of the line with slope m and intercept c.

    x and y are floats of shape (samples,), with one or more samples. Leave
    them unchanged.

    >>> x, y = np.array([1.0, 2.0, 3.0]), np.array([2.0, 7.0, 6.0])
    >>> round(float(line_loss(x, y, 2.0, 1.0)), 4)
    2.0
    """
    raise NotImplementedError
