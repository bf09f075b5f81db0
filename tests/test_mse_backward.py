from nnkata import check, inputs, tf

HINTS = [
    "The result is an array, with one slope for each prediction. Nothing is summed or squared.",
    "The order of the subtraction matters now: a prediction that is too high has a positive "
    "slope. Divide by the same count as the mean did.",
    "Take y_true from y_pred, double it, and divide by y_pred.size, the number of elements.",
]


def mse_backward(y_true, y_pred):
    with tf.GradientTape() as tape:
        tape.watch(y_pred)
        loss = tf.reduce_mean(tf.math.squared_difference(y_true, y_pred))
    return tape.gradient(loss, y_pred)


def both(values):
    return check(mse_backward, y_true=values, y_pred=values)


test_a_batch = both(inputs.array("batch outputs"))
test_a_vector = both(inputs.array("batch")).says(
    "Your result goes wrong for a vector. Whatever the rank, n counts every element."
)
test_rank_three = both(inputs.array("batch steps outputs")).says(
    "Your result goes wrong at rank 3. Here n counts the elements along all three axes."
)
test_axes_of_size_one = (
    both(inputs.array("... outputs"))
    .sized((1, 2))
    .says(
        "Your result goes wrong for very small arrays. An axis of size 1 changes nothing in the "
        "formula, and the gradient keeps it."
    )
)
test_small_errors = both(inputs.decimals("batch outputs", -0.02, 0.02)).says(
    "Your result goes wrong for small errors with many digits. However small an error is, its "
    "slope is in proportion to it."
)
test_huge_errors = both(inputs.magnitudes("batch outputs", 0.1, 1e5)).says(
    "Your result goes wrong for very large errors. Nothing is clipped in this gradient."
)
test_a_large_batch = test_a_batch.sized(batch=(33, 50), outputs=(1, 2)).says(
    "Your result goes wrong for a large batch. Every element counts, however many there are."
)
