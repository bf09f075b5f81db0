from nnkata import check, inputs, tf

HINTS = [
    "Start as for the mean squared error: subtract, and square. Only the divisor is new.",
    "Add up the squares of all the elements, but divide by twice the number of samples, which is "
    "the length of the first axis.",
    "Give the squared differences to np.sum with no axis, and divide by 2 * len(y_true), with "
    "brackets around that product.",
]


def quadratic_cost(y_true, y_pred):
    return tf.nn.l2_loss(y_true - y_pred) / len(y_true)  # l2_loss is half the sum of squares


def both(values):
    return check(quadratic_cost, y_true=values, y_pred=values)


test_a_batch = both(inputs.array("batch outputs"))
test_small_errors = both(inputs.decimals("batch outputs", -0.02, 0.02)).says(
    "Your result goes wrong for small errors with many digits. Nothing is rounded in this cost, "
    "and nothing is added to it."
)
test_a_vector = both(inputs.array("batch")).says(
    "Your result goes wrong for a vector. Each of its elements is a sample of its own."
)
test_rank_three = both(inputs.array("batch steps outputs")).says(
    "Your result goes wrong at rank 3. The sum takes in every element, and only the first axis "
    "counts as samples."
)
test_axes_of_size_one = (
    both(inputs.decimals("batch ..."))
    .sized((1, 2))
    .says(
        "Your result goes wrong for very small arrays. An axis of size 1 changes nothing: the "
        "shape (1, 2) is one sample, and (2, 1) is two."
    )
)
test_huge_errors = both(inputs.magnitudes("batch outputs", 0.1, 1e5)).says(
    "Your result goes wrong for very large errors. Nothing is clipped in this cost."
)
test_a_large_batch = test_a_batch.sized(batch=(33, 70)).says(
    "Your result goes wrong for a large batch. Every sample counts, however many there are."
)
