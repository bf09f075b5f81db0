from hypothesis import strategies as st

from nnkata import check, inputs, tf

HINTS = [
    "First work out how many periods of decay_steps have passed. The rate has been multiplied by "
    "decay_rate that many times.",
    "The number of periods is a fraction, unless staircase asks for whole periods only. It is the "
    "power of decay_rate, and of nothing else.",
    "Divide step by decay_steps: with // for a staircase, and with / otherwise. Raise decay_rate "
    "to that power with **, then multiply by initial_rate.",
]


def decayed_learning_rate(initial_rate, step, decay_steps, decay_rate, staircase=False):
    schedule = tf.keras.optimizers.schedules.ExponentialDecay(
        initial_rate, decay_steps, decay_rate, staircase
    )
    return schedule(step)


either_way = st.booleans()
# In floats, 49 * (1 / 49) falls just short of 1.
period = inputs.pick(10, 49, 4, 5)

test_smooth_decay = check(
    decayed_learning_rate,
    initial_rate=st.sampled_from([0.1, 0.5, 0.2, 2.0]),
    step=st.sampled_from([3, 6, 7, 9, 11, 13, 14, 17]),
    decay_steps=st.sampled_from([4, 5, 10]),
    decay_rate=st.sampled_from([0.8, 0.25, 0.9, 0.6]),
)
test_a_staircase = test_smooth_decay.but(staircase=True).says(
    "Your rate goes wrong with the staircase. There only whole periods count, so the rate stays "
    "level between two multiples of decay_steps."
)
test_the_edge_of_a_stair = test_smooth_decay.but(
    step=period.flatmap(
        lambda n: st.sampled_from([2 * n, 2 * n - 1, 2 * n + 1, n, 4 * n, 4 * n - 1])
    ),
    decay_steps=period,
    staircase=True,
).says(
    "Your staircase goes wrong at or next to a multiple of decay_steps. The rate drops on reaching "
    "the multiple itself, neither a step before nor a step after."
)
test_the_first_steps = test_smooth_decay.but(
    step=st.sampled_from([0, 1, 2]),
    decay_steps=st.sampled_from([1, 2, 10]),
    staircase=either_way,
).says(
    "Your rate goes wrong in the first steps. Step 0 has the initial rate, and one formula holds "
    "throughout, with or without staircase, even if decay_steps is 1."
)
test_other_rates = test_smooth_decay.but(
    initial_rate=st.sampled_from([0.001, 1.0, 0.0123456, 30.0, 0.0003]),
    decay_rate=st.sampled_from([1.0, 0.1, 0.5, 0.999, 0.987654]),
    staircase=either_way,
).says(
    "Your result goes wrong with another initial_rate or decay_rate. Use both as given, and round "
    "nothing but a staircase's periods. A decay_rate of 1 means no decay."
)
test_long_periods = test_smooth_decay.but(
    step=st.sampled_from([99_999, 100_000, 999, 1234, 54_321, 150_001]),
    decay_steps=st.sampled_from([100_000, 10_000, 1875]),
    decay_rate=st.sampled_from([0.96, 0.9]),
    staircase=either_way,
).says(
    "Your rate goes wrong with long periods. However large step and decay_steps are, only their "
    "quotient matters."
)
test_many_periods = test_smooth_decay.but(
    step=st.sampled_from([101, 250, 503, 1200, 5001]),
    decay_rate=st.sampled_from([0.9, 0.5, 0.99, 0.999]),
    staircase=either_way,
).says(
    "Your rate goes wrong after many periods. The decay never stops or starts again, and the rate "
    "has no lower limit but 0."
)
