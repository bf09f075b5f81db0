"""Batch normalization, backward: gradients through the batch's statistics.

In training, the mean and the variance come from x, so each value moves the
results of all the others. Follow one feature, with n values. Forwards:

    variance = mean((x - mean)^2)           x_hat = (x - mean) / std
    std      = sqrt(variance + epsilon)     out   = gamma * x_hat + beta

The last step is a line, with slope 1 in beta, x_hat in gamma, and gamma in
x_hat. The chain rule multiplies each slope by grad_out. All n outputs share
beta and gamma, so grad_beta adds up grad_out, and grad_gamma adds up
grad_out * x_hat. The gradient of x_hat is grad_out * gamma: call it g.

Now nudge one value, x[k], by a tiny h. It reaches the loss in three ways.

1. Directly. x_hat[k] moves by h / std, so the loss moves by h times

       g[k] / std

2. Through the mean, which moves by h / n. That moves every x_hat by
   -h / n / std. Multiply each by its g, and add up. A sum divided by n is a
   mean, so the loss moves by h times

       -mean(g) / std

3. Through std. A square's slope is twice what is squared, so the variance moves
   by 2 * (x[k] - mean) * h / n. (The mean's own move adds nothing here, as the
   distances from the mean add up to 0.) The root's slope is 1 / (2 * std), so
   std moves by x_hat[k] * h / n. The slope of 1 / std is -1 / std^2, so every
   x_hat moves by -x_hat / std times that. Multiply each by its g, and add up:
   the loss moves by h times

       -x_hat[k] * mean(g * x_hat) / std

grad_x[k] is the sum of the three. For example, take x = [0, 3, 6], gamma = 2
and grad_out = [9, 0, 0], with an epsilon of 3 to keep the numbers round. The
mean is 3 and the variance 6, so std = 3, x_hat = [-1, 0, 1] and g = [18, 0, 0].

    directly             6    0    0
    through the mean    -2   -2   -2      as mean(g) = 6
    through std         -2    0    2      as mean(g * x_hat) = -6
    grad_x               2   -2    0      grad_gamma = -9, grad_beta = 9

grad_x adds up to 0, as it must: raising every x alike changes no output.

With several features, each has its own sums, means and variance, over all axes
but the last. The variance divides by n, and may be 0.

Tools: np.sum, np.mean and np.var with a tuple of axes, and np.sqrt.

In Keras: the gradients of `BatchNormalization()` with `training=True`.
"""

import numpy as np


def batch_norm_backward(
    x: np.ndarray, gamma: np.ndarray, grad_out: np.ndarray, epsilon: float = 1e-3
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return (grad_x, grad_gamma, grad_beta). Leave the arguments unchanged.

    x, grad_out and grad_x are (batch, ..., features), of rank 2 to 4. The rest
    are (features,). Any axis may have size 1, and gamma may hold zeros.

    >>> x, gamma = np.array([[0.0], [3.0], [6.0]]), np.array([2.0])
    >>> grad_out = np.array([[9.0], [0.0], [0.0]])
    >>> grads = batch_norm_backward(x, gamma, grad_out, epsilon=3.0)
    >>> np.allclose(grads[0], [[2], [-2], [0]], atol=1e-6)  # to within 0.000001
    True
    >>> np.allclose(grads[1], [-9]), np.allclose(grads[2], [9])
    (True, True)
    """
    raise NotImplementedError
