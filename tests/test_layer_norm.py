from hypothesis import strategies as st

from nnkata import check, inputs, tf

HINTS = [
    "The formula is that of batch normalization. Only the direction of the statistics differs.",
    "Each row needs one mean and one variance, along the last axis. Keep that axis, with size 1, "
    "so that they line up with their own rows when they broadcast.",
    "Call np.mean and np.var with axis=-1 and keepdims=True. Add epsilon inside np.sqrt. "
    "Multiply by gamma first, and add beta last.",
]


def layer_norm(x, gamma, beta, epsilon=1e-3):
    mean, variance = tf.nn.moments(x, axes=[-1], keepdims=True)
    return tf.nn.batch_normalization(x, mean, variance, beta, gamma, epsilon)


def rows(levels, spreads):
    """A batch in which each row has a level of its own, and a spread around it."""
    return inputs.around(
        inputs.among("batch 1", levels),
        inputs.among("batch 1", spreads),
        inputs.array("batch features"),
    )


# A row of two features always comes out near 1 and -1, which hides many mistakes.
test_a_batch = check(
    layer_norm,
    x=inputs.array("batch features"),
    gamma=inputs.among("features", [2.0, 0.5, 3.0, -1.0, -2.0, 1.5]),
    beta=inputs.array("features"),
).sized((2, 3), features=(3, 4))
test_one_row = test_a_batch.but(x=inputs.array("features")).says(
    "Your result goes wrong for a single row of rank 1. The features are always the last axis."
)
test_sequences = test_a_batch.but(x=inputs.array("batch steps features")).says(
    "Your result goes wrong at rank 3. Each step of each sequence is a row, with a mean and a "
    "variance of its own."
)
test_axes_of_size_one = (
    test_a_batch.but(x=inputs.array("... features"), gamma=inputs.array("features"))
    .sized((1, 2), features=(1, 3))
    .says(
        "Your result goes wrong on the smallest inputs. The same formula holds for one row, one "
        "feature or a variance of 0, and no axis is dropped."
    )
)
test_flat_rows = test_a_batch.but(x=rows([0.0, 1.0, -2.5], [0.0, 0.0, 0.001, 0.02, 1.0])).says(
    "Your result goes wrong when a row barely varies. There the denominator is mostly epsilon, "
    "added to the variance under the root, with no other guard against 0."
)
test_another_epsilon = test_a_batch.but(epsilon=st.sampled_from([0.1, 1.0, 1e-5, 0.01])).says(
    "Your result goes wrong with another epsilon. Add the argument, as it is given, to the "
    "variance under the root."
)
test_rows_far_apart = test_a_batch.but(
    x=rows([0.0, 100.1, -300.7], [1.0, 30.0, 1e4]),
    gamma=inputs.decimals("features"),
    beta=inputs.decimals("features"),
).says(
    "Your result goes wrong for rows of decimals on very different levels and scales. This layer "
    "clips and rounds nothing."
)
test_many_features = test_a_batch.sized(batch=(1, 2), features=(33, 48))
