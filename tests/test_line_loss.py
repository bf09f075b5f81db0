from nnkata import check, inputs, tf
from test_line_predict import decimals, intercepts, plain, slopes

HINTS = [
    "Follow the rows of the lesson's table: predictions, errors, squared errors, then their mean.",
    "Your line_predict gives all the predictions as one array. Take the targets from it, and "
    "square each error before you average, so that their signs cannot cancel.",
    "Set errors = line_predict(x, m, c) - y, and give errors**2 to np.mean.",
]


def line_loss(x, y, m, c):
    return tf.reduce_mean(tf.math.squared_difference(m * x + c, y))


def both(values):
    return check(line_loss, x=values, y=values, m=slopes, c=intercepts)


test_a_few_samples = both(inputs.array("samples"))
test_one_sample = test_a_few_samples.sized(samples=1).says(
    "Your result goes wrong for a single sample. The loss is then that sample's squared error."
)
test_perfect_predictions = (
    both(inputs.array("samples", -1, 1, step=1))
    .but(m=plain, c=plain)
    .says("Your result goes wrong when a parameter or an error is 0. Every sample still counts.")
)
test_many_digits = both(inputs.decimals("samples")).but(m=decimals, c=decimals)
test_small_errors = (
    both(inputs.decimals("samples", -0.02, 0.02))
    .but(c=0.0)
    .says("Your result goes wrong for small errors. However small, they count: round nothing.")
)
test_huge_errors = both(inputs.magnitudes("samples", 0.1, 1e5)).says(
    "Your result goes wrong for very large errors. The loss has no upper limit."
)
test_many_samples = test_a_few_samples.sized(samples=(33, 70)).says(
    "Your result goes wrong for many samples. Every one counts equally in the mean."
)
