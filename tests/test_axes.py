from nnkata import check, inputs, tf

HINTS = [
    "Write down the shape of x, and the shape that you must return. Which axis has disappeared, or "
    "shrunk to 1? That is the one to name.",
    "One number for each column means working down axis 0. The winners take two calls, both across "
    "the rows: one for the value, one for its position. For the totals, count the axis from the "
    "end, and ask NumPy to keep it.",
    "Use np.mean with axis=0; np.max and np.argmax with axis=1; and np.sum with axis=-1 and "
    "keepdims=True.",
]


def column_means(x):
    return tf.reduce_mean(tf.cast(x, tf.float64), axis=0)


def row_winners(x):
    x = tf.cast(x, tf.float64)
    return {"values": tf.reduce_max(x, axis=1), "positions": tf.argmax(x, axis=1)}


def row_totals(x):
    return tf.reduce_sum(tf.cast(x, tf.float64), axis=-1, keepdims=True)


TABLE = "rows columns"
scores = inputs.array(TABLE, 1, 9, step=1)
integers = inputs.among(TABLE, range(-4, 10))
decimals = inputs.decimals(TABLE)
# No two values are equal, so a tie cannot hide another mistake.
distinct = inputs.shape(TABLE).flatmap(
    lambda shape: inputs.permutation("rows*columns").map(lambda order: order.reshape(shape) + 1.0)
)

test_means = check(column_means, x=scores)
test_means_of_integers = check(column_means, x=integers).says(
    "Your means go wrong for integers, some of them negative. The mean of 1 and 2 is 1.5."
)
test_means_of_one_row_or_column = check(column_means, x=decimals).sized((1, 2))
test_means_of_a_tall_table = check(column_means, x=decimals).sized(rows=(20, 40))

test_winners = check(row_winners, x=distinct)
test_ties = check(row_winners, x=inputs.among(TABLE, [1, 2, 3])).says(
    "Your result goes wrong for integers with ties. When a row's largest value occurs twice, the "
    "first position wins."
)
test_negative_winners = check(row_winners, x=inputs.array(TABLE, -9, -1)).says(
    "Your result goes wrong when a whole row is negative. Its largest value is the one nearest to "
    "0."
)
test_winners_of_any_table = check(row_winners, x=decimals).sized((1, 7))

test_totals = check(row_totals, x=scores)
test_totals_of_integers = check(row_totals, x=integers).sized((1, 7))
test_totals_in_any_rank = (
    check(row_totals, x=inputs.decimals("... columns"))
    .sized((1, 3))
    .says(
        "Your totals go wrong for decimals with one to three axes. Add along the last axis, which "
        "is axis 1 only in a table."
    )
)
