"""Momentum: let the parameter build up speed, like a ball rolling downhill.

Picture the loss as a narrow valley, with steep walls and a gently sloping
floor. A learning rate that is large enough to move along the floor makes plain
gradient descent overshoot from wall to wall. It zigzags, and still crawls.

Momentum keeps a velocity, a fading total of the earlier steps, with one number
for each element of the parameter. Steps across the valley keep changing sign,
so they partly cancel. Steps along the floor agree, so they add up:

    new velocity = momentum * velocity - learning_rate * grad
    new param    = param + new velocity

grad is the gradient, and momentum (from 0 up to 1) is the share of the old
velocity that is kept. The velocity starts at 0. You take one step, and return
the new velocity too, so that the caller can pass it in for the next one.

With nesterov=True the new velocity is the same, but the parameter looks ahead.
It moves by what the next velocity would be, if the gradient stayed the same:

    new param    = param + momentum * new velocity - learning_rate * grad

With momentum 0 both are plain gradient descent, and the velocity is still
updated. With too much, the ball rolls past the bottom and has to come back.
After this chapter, `kata lab descent` shows a momentum of 0.6 damping the
zigzag and arriving sooner, at the same learning rate.

Tools: arithmetic on whole arrays, and an if for nesterov.

In Keras: `optimizers.SGD(learning_rate, momentum, nesterov)`. Many textbooks,
and PyTorch, keep a sum of gradients instead. This velocity is Keras's: it
points downhill, and includes the learning rate.
"""

import numpy as np


def momentum_update(
    param: np.ndarray,
    grad: np.ndarray,
    velocity: np.ndarray,
    learning_rate: float = 0.01,
    momentum: float = 0.0,
    nesterov: bool = False,
) -> tuple[np.ndarray, np.ndarray]:
    """Return the new (param, velocity).

    The three arrays have the same shape, of rank 1 or 2. Leave them unchanged.
    Below, the new velocity is 0.75 * -1 - 0.25 * 2 = -1.25.

    >>> param, grad = np.array([3.0]), np.array([2.0])
    >>> new = momentum_update(param, grad, np.array([-1.0]), 0.25, 0.75)
    >>> np.allclose(new, ([1.75], [-1.25]))
    True
    """
    new_velocity = momentum * velocity - learning_rate * grad
    step = momentum * new_velocity - learning_rate * grad if nesterov else new_velocity
    return param + step, new_velocity
