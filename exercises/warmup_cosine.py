"""Warm-up and cosine decay: ease in, and ease out.

At the start of training, Adam has seen too few gradients to judge their size,
and long steps can wreck a transformer. So its learning rate first warms up: it
climbs in a straight line from 0 to peak_rate. Then it glides down to
final_rate. With step counting the updates from 0, while step < warmup_steps:

    rate = peak_rate * step / warmup_steps

The glide is half a wave of the cosine, which falls from 1 to -1 as its angle
goes from 0 to pi: slowly, then fast, then slowly again. From step warmup_steps
to step total_steps, which counts the warm-up too:

    progress = (step - warmup_steps) / (total_steps - warmup_steps)
    share    = (1 + cos(pi * progress)) / 2
    rate     = final_rate + (peak_rate - final_rate) * share

After total_steps, the rate stays at final_rate. warmup_steps may be 0: then
there is no climb, and step 0 has the peak rate.

With peak_rate = 0.5, warmup_steps = 10, total_steps = 40 and final_rate = 0.1:

    step        0     5      10    20     30     40    50
    progress                 0     1/3    2/3    1
    share                    1     0.75   0.25   0
    rate        0     0.25   0.5   0.4    0.2    0.1   0.1

Tools: math.pi, and math.cos, which takes its angle in radians. In those, pi is
half a turn, or 180 degrees: math.cos(0) is 1, and math.cos(math.pi) is -1.

In Keras: `optimizers.schedules.CosineDecay`, starting from 0, with peak_rate as
its `warmup_target`. Its `decay_steps` leaves out the warm-up, and its `alpha`
is final_rate / peak_rate. The cosine is from Loshchilov and Hutter, 2017.
"""

import math


def warmup_cosine_rate(
    step: int, peak_rate: float, warmup_steps: int, total_steps: int, final_rate: float = 0.0
) -> float:
    """Return the learning rate at this step, as one number.

    step >= 0 and 0 <= warmup_steps < total_steps are integers. peak_rate is
    above 0, and 0 <= final_rate <= peak_rate.

    >>> round(float(warmup_cosine_rate(5, 0.5, 10, 40)), 4)
    0.25
    >>> round(float(warmup_cosine_rate(20, 0.5, 10, 40, final_rate=0.1)), 4)
    0.4
    """
    raise NotImplementedError
