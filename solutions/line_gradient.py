"""The gradient: how the loss changes when you nudge m or c.

Should m go up or down? Nudge it and see. Take one sample, x = 3 with target 5,
and the line m = 2, c = 1. The prediction is 7, the error 2 and the loss 4.
Raise m by 0.001, and follow the nudge:

    m       2  ->  2.001
    error   2  ->  2.003       it moved 3 times as far as m; 3 is x
    loss    4  ->  4.012009    about 4 times as far again; 4 is 2 * error

The loss moved about 12 times as far as m did. The smaller the nudge, the
nearer that rate is to 12: this is the derivative. As c was held still, it is
called the partial derivative with respect to m. It is positive, so raising m
raises the loss, and m should go down.

We can get 12 with no nudging. The error is m * x + c - target, so it moves x
times as far as m. The loss is error^2, whose derivative is 2 * error. The
chain rule says that the rates along a chain multiply: 4 * 3 = 12. A nudge to c
moves the error just as far as c, so its rate is 4 * 1 = 4.

With many samples, the loss is the mean of the squared errors, so its rate is
the mean of their rates:

    grad_m = the mean of (2 * error * x)
    grad_c = the mean of (2 * error)       where error = prediction - target

The partial derivatives together, one for each parameter, are the gradient.
Here is the same line, with a second sample:

    x   target   prediction   error   2 * error * x   2 * error
    3     5          7          2          12             4
    1     4          3         -1          -2            -2
                                    grad_m = 5    grad_c = 1

Use the formulas, since a nudge is only nearly right. But you can test them by
nudging: here your line_loss rises from 2.5 to about 2.505 at m = 2.001.

Tools: your line_predict, np.mean, and * between two arrays, which multiplies
them element by element. `return a, b` returns a tuple.

TensorFlow, which Keras runs on, finds gradients with `tf.GradientTape`.
"""

import numpy as np

from line_predict import line_predict


def line_gradient(x: np.ndarray, y: np.ndarray, m: float, c: float) -> tuple[float, float]:
    """Return two numbers, (grad_m, grad_c): the gradient of the loss.

    x and y are floats of shape (samples,), with one or more samples. Leave
    them unchanged.

    >>> x, y = np.array([3.0, 1.0]), np.array([5.0, 4.0])
    >>> np.allclose(line_gradient(x, y, 2.0, 1.0), (5, 1))
    True
    """
    errors = line_predict(x, m, c) - y
    grad_m = np.mean(2 * errors * x)
    grad_c = np.mean(2 * errors)
    return float(grad_m), float(grad_c)
