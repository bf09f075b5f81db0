from nnkata import check, inputs, tf

HINTS = [
    "Three steps, each on the whole array: subtract, square, average.",
    "Square before you average, and average over every element, not along one axis.",
    "Raise the difference to the power 2 with **, and give that to np.mean with no axis.",
]


def mse(y_true, y_pred):
    return tf.reduce_mean(tf.math.squared_difference(y_true, y_pred))


def both(values):
    return check(mse, y_true=values, y_pred=values)


test_a_batch = both(inputs.array("batch outputs"))
test_a_vector = both(inputs.array("batch")).says(
    "Your result goes wrong for a vector. Whatever the rank, average over every element."
)
test_rank_three = both(inputs.array("batch steps outputs")).says(
    "Your result goes wrong at rank 3. The mean is over every element of all three axes."
)
test_one_output = test_a_batch.sized(outputs=1).says(
    "Your result goes wrong for a single column, of shape (batch, 1). Both arrays already have the "
    "same shape: reshaping only one pairs every row with every other."
)
test_axes_of_size_one = both(inputs.array("... outputs")).sized((1, 2))
test_small_errors = both(inputs.decimals("... outputs", -0.02, 0.02))
test_huge_errors = both(inputs.magnitudes("batch outputs", 0.1, 1e5)).says(
    "Your result goes wrong for very large errors. Nothing is clipped in this loss."
)
test_a_large_batch = test_a_batch.sized(batch=(33, 70)).says(
    "Your result goes wrong for a large batch. Every element counts equally in the mean."
)
test_small_errors_in_large_values = both(inputs.decimals("batch", 5000, 5000.04)).says(
    "Your result goes wrong when large values are nearly equal. Subtract first, in float64, and "
    "count every error, however small it is beside the values."
)
