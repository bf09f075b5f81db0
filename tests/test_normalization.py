from hypothesis import strategies as st

from nnkata import check, inputs, tf

HINTS = [
    "Start with a table: a row for each sample, a column for each feature. adapt gives two numbers "
    "for each column, and normalize uses only the numbers that it is handed.",
    "NumPy's mean and var take an axis to average over. With more than two axes, first reshape the "
    "data into a table that keeps the last one. The floor applies to each feature separately.",
    "In adapt, reshape to (-1, data.shape[-1]) and take the mean and var with axis=0. In "
    "normalize, divide by np.maximum of the variance's square root and 1e-7.",
]


def adapt(data):
    mean, variance = tf.nn.moments(data, axes=list(range(data.ndim - 1)))
    return {"mean": mean, "variance": variance}


def normalize(x, mean, variance):
    """The arithmetic of Keras's Normalization layer, which is too slow to build for each case."""
    return (x - mean) / tf.maximum(tf.sqrt(variance), tf.keras.config.epsilon())


@st.composite
def some_constant(draw, axes):
    """Data whose features each have a level and a spread of their own. Some spreads are 0."""
    levels = draw(inputs.array("features", -200, 200, step=12.5))
    spreads = draw(inputs.among("features", [0.0, 0.0, 1.0, 0.01, 1000.0]))
    return levels + spreads * draw(inputs.decimals(axes))


test_adapt_to_a_table = check(adapt, data=inputs.array("batch features", -4, 8, step=1)).sized(
    batch=(3, 5), features=(2, 3)
)
test_adapt_to_images = (
    check(adapt, data=inputs.array("batch ... features", 0, 9, step=1))
    .sized((2, 3), extra_axes=(1, 2))
    .says(
        "adapt goes wrong with more than two axes. All the values that share a place on the last "
        "axis belong to one feature, and are averaged together."
    )
)
test_adapt_to_axes_of_size_one = (
    check(adapt, data=inputs.array("batch ... features"))
    .sized((1, 2))
    .says(
        "adapt goes wrong on very little data. The same formulas hold: a single value is its own "
        "mean, and has a variance of 0."
    )
)
test_adapt_to_any_spread = check(adapt, data=some_constant("batch features")).says(
    "adapt goes wrong on features that are constant, narrow or very wide. Report each mean and "
    "variance as it is, even a variance of 0."
)
test_adapt_far_from_zero = (
    check(adapt, data=inputs.array("batch features", step=0.1, near=1e7))
    .sized(features=(1, 2))
    .says(
        "adapt goes wrong on huge values that lie close together. Subtract the mean before "
        "squaring, and keep to float64, or rounding swallows their small differences."
    )
)
test_adapt_to_many_samples = (
    check(adapt, data=inputs.array("batch features", 0, 255, step=15))
    .sized(batch=(33, 70), features=(1, 2))
    .says("adapt goes wrong with many samples. Each of them counts equally.")
)

test_normalize_a_table = check(
    normalize,
    x=inputs.array("batch features", -4, 8, step=1),
    mean=inputs.among("features", [1.0, 2.0, -1.0, 3.0, -2.0, 5.0]),
    variance=inputs.among("features", [4.0, 16.0, 0.25, 25.0, 100.0]),
).sized((2, 3))
test_normalize_any_shape = (
    check(
        normalize,
        x=inputs.decimals("batch ... features", -300, 300),
        mean=inputs.decimals("features"),
        variance=inputs.magnitudes("features", 0.5, 1e6, signed=False),
    )
    .sized((1, 3))
    .says(
        "normalize goes wrong for some shapes or values. The features are always the last axis, "
        "and nothing is rounded or clipped."
    )
)
test_normalize_tiny_variances = check(
    normalize,
    x=inputs.magnitudes("batch features", 1e-8, 1e-3),
    mean=inputs.among("features", [0.0, 1e-7, -2e-6]),
    variance=inputs.magnitudes("features", 1e-18, 1e-4, signed=False),
).says(
    "normalize goes wrong for tiny variances. Divide each feature by the square root of its "
    "variance or by 1e-7, whichever is larger, with nothing added."
)
test_normalize_a_constant_feature = test_normalize_a_table.but(
    x=inputs.among("batch features", [2.0, 2.0, 3.0, 0.0]),
    mean=inputs.among("features", [2.0, 2.0, 0.0]),
    variance=inputs.among("features", [0.0, 0.0, 4.0]),
).says(
    "normalize goes wrong for a variance of exactly 0. That is no special case: the floor of 1e-7 "
    "applies, and the result is not clipped."
)
