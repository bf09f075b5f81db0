from hypothesis import strategies as st

from nnkata import check, inputs, tf

HINTS = [
    "Start from layer normalization, and leave things out. Read root mean square backwards for "
    "the order of the steps.",
    "Each row needs one number: the mean of its squares, along the last axis. Keep that axis, "
    "with size 1, so that each number lines up with its own row when it broadcasts.",
    "Call np.mean on x**2, with axis=-1 and keepdims=True. Add epsilon inside np.sqrt. Divide x "
    "by that, and multiply by gamma.",
]


def rms_norm(x, gamma, epsilon=1e-6):
    mean_square = tf.reduce_mean(tf.square(x), axis=-1, keepdims=True)
    return x * tf.math.rsqrt(mean_square + epsilon) * gamma


def rows(scales, values):
    """A batch in which each row has a scale of its own."""
    return inputs.around(st.just(0.0), inputs.among("batch 1", scales), values("batch features"))


test_a_batch = check(
    rms_norm,
    x=inputs.array("batch features"),
    gamma=inputs.among("features", [2.0, 0.5, 3.0, -1.0, -2.0, 1.5]),
).sized((2, 3), features=(2, 4))
test_one_row = test_a_batch.but(x=inputs.array("features")).says(
    "Your result goes wrong for a single row of rank 1. The features are always the last axis."
)
test_sequences = test_a_batch.but(x=inputs.array("batch steps features")).says(
    "Your result goes wrong at rank 3. Each step of each sequence is a row, with a root mean "
    "square of its own."
)
test_axes_of_size_one = (
    test_a_batch.but(x=inputs.nonzero("... features"), gamma=inputs.array("features"))
    .sized((1, 2), features=(1, 3))
    .says(
        "Your result goes wrong on the smallest inputs. The same formula holds for one row, one "
        "feature or a gamma of 0, and no axis is dropped."
    )
)
test_rows_near_zero = test_a_batch.but(x=rows([0.0, 1e-5, 0.001, 0.01, 1.0], inputs.array)).says(
    "Your result goes wrong for a row at or near 0. There the denominator is mostly epsilon, "
    "added to the mean square under the root, with no other guard against 0."
)
test_another_epsilon = test_rows_near_zero.but(
    epsilon=st.sampled_from([0.1, 1.0, 1e-5, 1e-8])
).says(
    "Your result goes wrong with another epsilon. Add the argument, as it is given, to the mean "
    "square under the root."
)
test_huge_values = test_a_batch.but(
    x=rows([1.0, 100.0, 33333.0], inputs.decimals), gamma=inputs.decimals("features", -10, 10)
).says(
    "Your result goes wrong for rows of decimals on very different scales. This layer clips and "
    "rounds nothing."
)
test_many_features = test_a_batch.sized(batch=(1, 2), features=(33, 48))
