from hypothesis import strategies as st

from nnkata import check, inputs, tf

HINTS = [
    "Work out one prediction by hand: multiply that sample by the slope, then add the intercept.",
    "Arithmetic between an array and a number is done to every element, and gives a new array. So "
    "the formula for one sample also works for the whole of x.",
    "Return m * x + c. Avoid *= and +=, which would change the caller's array.",
]


def line_predict(x, m, c):
    return tf.add(tf.multiply(tf.cast(x, tf.float64), m), c)


# No slope is 0 or 1, and none equals an intercept, since those would hide mistakes.
slopes = st.sampled_from([2.0, 3.0, -2.0, 0.5, -1.5])
intercepts = st.sampled_from([1.0, 4.0, -1.0, 2.5, -3.0])
plain = st.sampled_from([0.0, 1.0, -1.0])
decimals = st.integers(-30_000, 30_000).map(lambda n: n / 9973)
integers = inputs.array("samples", -9, 9, step=1).map(lambda x: x.astype("int64"))

test_a_few_samples = check(line_predict, x=inputs.array("samples"), m=slopes, c=intercepts)
test_one_sample = test_a_few_samples.sized(samples=1).says(
    "Your result goes wrong for a single sample. It is still an array, of shape (1,)."
)
test_zero_parameters = test_a_few_samples.but(m=plain, c=plain).says(
    "Your result goes wrong when m or c is 0, 1 or -1. The same formula holds, and even a flat "
    "line gives one prediction for each sample."
)
test_integer_samples = test_a_few_samples.but(x=integers).says(
    "Your result goes wrong when x holds integers. Predictions can still have fractions, which an "
    "array of integers would cut off."
)
test_many_digits = check(line_predict, x=inputs.decimals("samples"), m=decimals, c=decimals)
test_tiny_and_huge_samples = test_a_few_samples.but(x=inputs.magnitudes("samples", 1e-3, 1e6)).says(
    "Your result goes wrong for very small or very large x. A line has no limits."
)
test_many_samples = test_a_few_samples.sized(samples=(33, 70)).says(
    "Your result goes wrong for many samples. Each gets its own prediction, in the order of x."
)
