"""Layer normalization, backward: gradients through each row's statistics.

A GPT normalizes its rows again and again, so most of its gradients come back
through this layer. Follow one row, of n features. Forwards:

    variance = mean((x - mean)^2)           x_hat = (x - mean) / std
    std      = sqrt(variance + epsilon)     out   = gamma * x_hat + beta

The last step has slope 1 in beta, x_hat in gamma, and gamma in x_hat. All rows
share gamma and beta. So for each feature, grad_beta adds up grad_out over all
rows, and grad_gamma adds up grad_out * x_hat. The gradient of x_hat is
grad_out * gamma: call it g.

Now nudge x[k] by a tiny h. Other rows stay as they are. Within its own, it
reaches the loss by the three ways of batch_norm_backward:

1. Directly: x_hat[k] moves by h / std.
2. The mean moves by h / n, so every x_hat moves by -h / n / std.
3. The variance moves by 2 * (x[k] - mean) * h / n, and std by that divided by
   2 * std, which is x_hat[k] * h / n. So every x_hat moves by -x_hat / std
   times the move of std.

Multiply each move of an x_hat by its g, add them all up, and divide by h:

    grad_x[k] = (g[k] - mean(g) - x_hat[k] * mean(g * x_hat)) / std

Two things differ from batch normalization. The means run along the row, while
the sums for gamma and beta still run over all other axes. And gamma varies
along a row, so it has to be in g before the means are taken.

Take the one row x = [0, 3, 6], with gamma = [1, 2, 3], grad_out = [9, 9, 0] and
an epsilon of 3. Then std = 3, x_hat = [-1, 0, 1] and g = [9, 18, 0].

    directly             3    6    0
    through the mean    -3   -3   -3      as mean(g) = 9
    through std         -1    0    1      as mean(g * x_hat) = -3
    grad_x              -1    3   -2

With no other rows to add, grad_gamma is [-9, 0, 0] and grad_beta is [9, 9, 0].
The variance divides by n, and may be 0. epsilon is always above 0.

Tools: np.mean and np.var with axis= and keepdims=, and np.sum with a tuple of
axes: tuple(range(2)) is (0, 1). At rank 1 that tuple is empty, and adds up
nothing: np.sum([4, 5], axis=()) is [4, 5].

In Keras: the gradients of `LayerNormalization()`. The paper is by Ba, Kiros and
Hinton, 2016.
"""

import numpy as np


def layer_norm_backward(
    x: np.ndarray, gamma: np.ndarray, grad_out: np.ndarray, epsilon: float = 1e-3
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return (grad_x, grad_gamma, grad_beta). Leave the arguments unchanged.

    x, grad_out and grad_x are (..., features), of rank 1 to 3. The rest are
    (features,). Any axis may have size 1, and gamma may hold zeros.

    >>> x, gamma = np.array([0.0, 3.0, 6.0]), np.array([1.0, 2.0, 3.0])
    >>> grad_out = np.array([9.0, 9.0, 0.0])
    >>> grads = layer_norm_backward(x, gamma, grad_out, epsilon=3.0)
    >>> np.allclose(grads[0], [-1, 3, -2])
    True
    >>> np.allclose(grads[1], [-9, 0, 0]), np.allclose(grads[2], [9, 9, 0])
    (True, True)
    """
    raise NotImplementedError
