"""Learning rate decay: long steps at first, and short ones later.

A high learning rate gets near the lowest loss quickly, then keeps jumping over
it. A schedule lowers the rate as training goes on. The one here, exponential
decay, multiplies it by decay_rate once in every period of decay_steps steps.
With step counting the updates from 0:

    periods = step / decay_steps
    rate    = initial_rate * decay_rate^periods

periods may be a fraction (a power of 0.5 is a square root), so the rate falls a
little at every step, and never stops falling. With staircase=True, periods is
rounded down to a whole number: the rate stays level, and drops when step
reaches decay_steps, twice decay_steps, and so on.

With initial_rate = 0.8, decay_steps = 10 and decay_rate = 0.25:

    step          0      5      10     15     20
    smooth        0.8    0.4    0.2    0.1    0.05
    staircase     0.8    0.8    0.2    0.2    0.05

Tools: plain Python. ** is a power, and // divides and rounds down: 7 // 2 is 3.

In Keras: `optimizers.schedules.ExponentialDecay`, given as a learning rate.
Some textbooks write it with a power of e. Here decay_rate itself is the base.
"""


def decayed_learning_rate(
    initial_rate: float, step: int, decay_steps: int, decay_rate: float, staircase: bool = False
) -> float:
    """Return the learning rate at this step, as one number.

    step >= 0 and decay_steps >= 1 are integers, and 0 < decay_rate <= 1.

    >>> round(float(decayed_learning_rate(0.8, 15, 10, 0.25)), 4)
    0.1
    >>> round(float(decayed_learning_rate(0.8, 15, 10, 0.25, True)), 4)
    0.2
    """
    raise NotImplementedError
