from nnkata import check, inputs, tf

HINTS = [
    "For the first two, begin with a comparison, and print the mask that it gives. For the third, "
    "write down the (row, column) pairs that the example picks.",
    "True counts as 1, so adding up a mask counts. To fill the gaps, choose between the two arrays "
    "by a mask of the failed readings. To pick, index with two arrays: all the row numbers in "
    "order, and the columns that you were given.",
    "Take np.sum of x > limit. Give np.where the mask readings < 0, then backup, then readings. "
    "Index x with np.arange(len(x)) and columns, in one pair of brackets.",
]


def count_above(x, limit):
    return tf.math.count_nonzero(tf.greater(x, limit))


def fill_gaps(readings, backup):
    return tf.where(tf.less(readings, 0), backup, readings)


def pick_per_row(x, columns):
    return tf.gather(tf.cast(x, tf.float64), columns, batch_dims=1)


ANY = "... n"
columns = inputs.labels("n", classes="m")

test_counting = check(
    count_above, x=inputs.array("rows n", 1, 6, step=1), limit=inputs.pick(2.5, 3.5, 4.5)
)
test_counting_at_the_limit = check(
    count_above, x=inputs.array("n", -1, 2, step=1), limit=inputs.pick(1.0, 0.0, -1.0)
).says("Your count goes wrong for one row with values at or around the limit. Equal is not above.")
test_counting_in_any_shape = check(
    count_above, x=inputs.decimals(ANY), limit=inputs.pick(0.25, -1.5, 5.0, -5.0)
).sized((1, 5))

test_gaps = check(fill_gaps, readings=inputs.nonzero("n"), backup=inputs.array("n", 0.5, 4)).sized(
    (3, 5)
)
test_a_reading_of_zero = test_gaps.but(readings=inputs.array("n", -1, 1, step=1)).says(
    "Your result goes wrong where a reading is exactly 0. That is a good reading, so it stays."
)
test_gaps_in_any_shape = check(
    fill_gaps, readings=inputs.decimals(ANY), backup=inputs.decimals(ANY)
).sized((1, 3))
test_tiny_and_huge_readings = test_gaps.but(readings=inputs.magnitudes("n", 1e-9, 1e6)).says(
    "Your result goes wrong for very small or very large readings. Only a reading's sign decides."
)

test_picking_from_a_square = check(
    pick_per_row, x=inputs.array("n m", 1, 9, step=1), columns=columns
).sized(3)
test_picking_from_any_table = check(pick_per_row, x=inputs.decimals("n m"), columns=columns).sized(
    (1, 5)
)
test_picking_from_a_tall_table = check(
    pick_per_row, x=inputs.among("n m", range(-9, 10)), columns=columns
).sized(n=(20, 40))
