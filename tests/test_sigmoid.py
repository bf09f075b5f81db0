from nnkata import check, inputs, tf

HINTS = [
    "Write the formula as it stands. NumPy's functions work on every element at once.",
    "Mind the brackets around the denominator, and the minus sign in the exponent. For very "
    "negative x the denominator is infinite, and 1 over infinity is 0, which is right.",
    "Negate x, give that to np.exp (math.exp takes one number, and raises on overflow), add 1, "
    "and divide 1 by the whole of it.",
]


def sigmoid(x):
    return tf.sigmoid(x)


nonzero = inputs.nonzero("batch features")

test_a_batch = check(sigmoid, x=nonzero)
test_exact_zeros = check(sigmoid, x=inputs.array("features", -1, 1, step=1)).says(
    "Your result goes wrong at exactly 0, whose sigmoid is one half. If your code treats positive "
    "and negative apart, 0 must belong to exactly one side."
)
test_any_shape = check(sigmoid, x=inputs.decimals("... features")).sized((1, 3))
test_the_tails = check(sigmoid, x=inputs.array("batch features", -20, 20)).says(
    "Your result goes wrong far from 0. The sigmoid keeps creeping towards 0 and 1: at x = -12 it "
    "is still 0.000006."
)
test_huge_values = check(sigmoid, x=inputs.array("... features", -1000, 1000, step=10)).says(
    "For x in the hundreds, each result must be 1, or 0 for negative x. Allow overflow only in "
    "denominators: infinity spoils even a branch multiplied by 0."
)
test_huge_beside_ordinary_values = check(
    sigmoid, x=inputs.among("features", [1.0, -2.0, 0.5, -1000.0, 1000.0, -720.0])
).says(
    "Your result goes wrong when huge and ordinary values share an array. Each element's sigmoid "
    "depends on that element alone."
)
test_all_sizes_together = check(sigmoid, x=inputs.magnitudes("features", 1e-9, 1000)).sized(
    (33, 70)
)
