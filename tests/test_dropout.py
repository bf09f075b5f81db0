from hypothesis import strategies as st

from nnkata import check, inputs, tf

HINTS = [
    "There are two modes, and one of them has nothing to do. In the other, each element's own "
    "draw decides its fate.",
    "Compare the draws with the rate to get a mask of what is kept. Scale by the share that is "
    "expected to survive, not by the share that happened to.",
    "Return x at once if you are not training. Otherwise np.where can choose between the scaled "
    "x and 0, by whether the draw is at least the rate. Avoid *= and /=, which would change x.",
]


def dropout(x, draws, rate, training=False):
    if not training:
        return tf.identity(x)
    return tf.nn.experimental.general_dropout(x, rate, uniform_sampler=lambda shape, dtype: draws)


BATCH = "batch features"
ANY = "... batch features"
QUARTERS = [0.5, 0.25, 0.75]  # exact in binary, so that rounding cannot decide a tie


def between_tenths(axes):
    return inputs.among(axes, [odd / 20 for odd in range(1, 20, 2)])


test_training = check(
    dropout,
    x=inputs.among(BATCH, [1.0, -1.0, 2.0, -2.0, 3.0, -3.0, 6.0, -6.0]),
    draws=between_tenths(BATCH),
    rate=st.sampled_from([0.2, 0.6, 0.8, 0.5, 0.4]),
    training=True,
)
test_inference = test_training.but(training=False).says(
    "Your result goes wrong at inference. There nothing is dropped and nothing is scaled."
)
test_inference_is_the_default = check(
    dropout, x=inputs.decimals(ANY), draws=between_tenths(ANY), rate=st.sampled_from([0.5, 0.1])
).sized((1, 3))
test_draws_equal_to_the_rate = test_training.but(
    draws=inputs.among(BATCH, QUARTERS), rate=st.sampled_from(QUARTERS)
).says(
    "Your result goes wrong here, where some draws equal the rate exactly. TensorFlow keeps "
    "those elements, and scales them like the other survivors."
)
test_a_rate_of_zero = test_training.but(
    draws=inputs.array(BATCH, 0, 0.75, step=0.25), rate=0.0
).says(
    "Your result goes wrong with a rate of 0. It keeps every element as it is, even one whose draw "
    "is 0."
)
test_any_shape = test_training.but(
    x=inputs.mixed(inputs.array(ANY, -1, 1), inputs.decimals(ANY)), draws=between_tenths(ANY)
).sized((1, 3))
test_a_long_row = test_training.but(
    x=inputs.array("features"), draws=inputs.decimals("features", 0.001, 0.999)
).sized((33, 70))
test_extreme_rates_and_values = test_training.but(
    x=inputs.magnitudes(BATCH, 1e-5, 1e6),
    draws=inputs.among(BATCH, [0.99995, 0.9995, 0.995, 0.5, 0.005, 0.0]),
    rate=st.sampled_from([0.99, 0.999, 0.9999, 0.01, 0.001]),
).says(
    "Your result goes wrong for extreme rates and values. The same formula holds for every rate "
    "below 1, with nothing clipped, rounded or added for safety."
)
