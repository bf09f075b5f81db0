"""Learning rate decay: long steps at first, and short ones later.

A high learning rate gets near a minimum quickly, then keeps jumping over it. A
schedule lowers the rate as training goes on. Exponential decay multiplies it by
decay_rate once in every decay_steps steps. With step counting from 0:

    periods = step / decay_steps
    rate    = initial_rate * decay_rate^periods

So the rate falls a little at every step, and never stops falling. With
staircase=True, periods is rounded down to a whole number: the rate stays level,
and drops when step reaches decay_steps, twice decay_steps, and so on.

Some textbooks write this with a power of e. Here decay_rate itself is the base.

In Keras: `optimizers.schedules.ExponentialDecay`, given as a learning rate.
"""


def decayed_learning_rate(
    initial_rate: float, step: int, decay_steps: int, decay_rate: float, staircase: bool = False
) -> float:
    """Return the learning rate at this step, as one number.

    step >= 0 and decay_steps >= 1 are integers, and 0 < decay_rate <= 1.

    >>> [decayed_learning_rate(0.8, step, 10, 0.25) for step in (0, 5, 10)]
    [0.8, 0.4, 0.2]
    >>> decayed_learning_rate(0.8, 19, 10, 0.25, staircase=True)
    0.2
    """
    raise NotImplementedError
