"""The gradient of the mean squared error: where a backward pass begins.

The forward pass goes from the inputs to the loss. The backward pass goes the
other way, and its first question is: how would the loss change if one
prediction were a little higher? The answers, one slope for each prediction,
are called the gradient of the loss "with respect to" y_pred.

Write out mse for n elements, with error = y_pred - y_true:

    loss = (error[0]^2 + error[1]^2 + ...) / n

A prediction appears in just one of those squares, so the others do not move
when it does. Follow it to the loss, one link at a time:

    prediction -> its error     slope 1, as the target stays put
    error      -> its square    slope 2 * error
    square     -> the loss      slope 1 / n

By the chain rule, the prediction's slope is the product of the three.

Take y_true = [1, 2] and y_pred = [4, 1]. The errors are [3, -1], n is 2, and
the loss is (9 + 1) / 2 = 5. The two slopes are

    1 * (2 * 3) * (1 / 2) = 3    and    1 * (2 * -1) * (1 / 2) = -1

Check by nudging: with 4.01 in place of 4 the loss is 5.03005, up by about
3 * 0.01. A slope is positive where the prediction is too high, so a step
against it helps. As in mse, n counts all the elements, not only the samples.

Tools: arithmetic on whole arrays, and .size.

In TensorFlow: `tape.gradient(loss, y_pred)`, for Keras's `loss="mse"`. A
textbook that divides its loss by twice the number of samples has no 2 left in
its gradient, and the number of samples in place of n.
"""

import numpy as np


def mse_backward(y_true: np.ndarray, y_pred: np.ndarray) -> np.ndarray:
    """Return the gradient of mse with respect to y_pred.

    All three arrays have the same shape, of rank 1 to 3. Leave the arguments
    unchanged.

    >>> grad = mse_backward(np.array([1.0, 2.0]), np.array([4.0, 1.0]))
    >>> np.allclose(grad, [3, -1])
    True
    """
    raise NotImplementedError
