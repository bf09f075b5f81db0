from nnkata import check, inputs, tf

HINTS = [
    "Write the two shapes one above the other, lined up on the right. Which numbers should change "
    "from row to row? Those must stand in a column.",
    "The factors need a second axis, of length 1. So does a, while b stays a row. For the shares, "
    "add across each row and keep that axis, so that the totals are already a column.",
    "Multiply x by factors[:, None]. Subtract b from a[:, None]. Divide x by its np.sum with "
    "axis=1 and keepdims=True.",
]


def scale_rows(x, factors):
    return tf.einsum("ij,i->ij", tf.cast(x, tf.float64), tf.cast(factors, tf.float64))


def difference_table(a, b):
    return tf.subtract(tf.expand_dims(tf.cast(a, tf.float64), 1), tf.cast(b, tf.float64))


def row_shares(x):
    shares, _ = tf.linalg.normalize(tf.cast(x, tf.float64), ord=1, axis=1)
    return shares


TABLE = "rows columns"
INTEGERS = "Your result goes wrong when an argument holds integers. The result may need fractions."
counts = inputs.among(TABLE, range(1, 10))

# Square tables come first: there, a row in place of a column gives numbers to explain, not a crash.
test_scaling_a_square = check(
    scale_rows, x=inputs.array("n n", 1, 9, step=1), factors=inputs.nonzero("n")
).sized((2, 3))
test_scaling_any_table = check(
    scale_rows, x=inputs.decimals(TABLE), factors=inputs.decimals("rows")
).sized((1, 5))
test_scaling_integers = check(scale_rows, x=counts, factors=inputs.array("rows")).says(INTEGERS)

test_differences = check(
    difference_table, a=inputs.array("n", 1, 9, step=1), b=inputs.array("n", 1, 9, step=1)
).sized((2, 3))
test_differences_of_any_lengths = check(
    difference_table, a=inputs.decimals("n"), b=inputs.decimals("m")
).sized((1, 5))
test_differences_from_integers = check(
    difference_table, a=inputs.among("n", range(-4, 10)), b=inputs.array("m")
).says(INTEGERS)

test_shares_of_a_square = check(row_shares, x=inputs.array("n n", 1, 6, step=1)).sized((2, 3))
test_shares_of_any_table = check(row_shares, x=inputs.decimals(TABLE, 0.1, 9)).sized((1, 5))
test_shares_of_integers = check(row_shares, x=counts).says(INTEGERS)
test_shares_of_tiny_values = check(
    row_shares, x=inputs.magnitudes(TABLE, 1e-12, 1e-8, signed=False)
).says(
    "Your shares go wrong for tiny values. A row's total is always above 0, so the division needs "
    "no guard."
)
