from nnkata import check, inputs, tf
from test_line_loss import line_loss
from test_line_predict import decimals, intercepts, plain, slopes

HINTS = [
    "Start as you did for the loss, with an array of errors: each prediction minus its target. "
    "Do not square them.",
    "Make the last two columns of the lesson's table as arrays, and average each. For m, multiply "
    "each error by its own sample's x before you average, not after.",
    "With errors = line_predict(x, m, c) - y, grad_m is np.mean(2 * errors * x). grad_c is the "
    "same without the x. Return both, grad_m first.",
]


def line_gradient(x, y, m, c):
    m, c = tf.convert_to_tensor(m, tf.float64), tf.convert_to_tensor(c, tf.float64)
    with tf.GradientTape() as tape:
        tape.watch([m, c])
        loss = line_loss(x, y, m, c)
    return tape.gradient(loss, {"grad_m": m, "grad_c": c})


def both(values):
    return check(line_gradient, x=values, y=values, m=slopes, c=intercepts)


test_a_few_samples = both(inputs.array("samples"))
test_one_sample = test_a_few_samples.sized(samples=1).says(
    "Your result goes wrong for a single sample. The mean of one number is that number."
)
test_perfect_predictions = (
    both(inputs.array("samples", -1, 1, step=1))
    .but(m=plain, c=plain)
    .says(
        "Your result goes wrong when a parameter, an x or an error is 0. The same formulas hold, "
        "and every sample still counts."
    )
)
test_many_digits = both(inputs.decimals("samples")).but(m=decimals, c=decimals)
test_small_errors = (
    both(inputs.decimals("samples", -0.02, 0.02))
    .but(c=0.0)
    .says(
        "Your result goes wrong for small errors. Use the formulas, since a nudge is only nearly "
        "right, and round nothing."
    )
)
test_huge_errors = both(inputs.magnitudes("samples", 0.1, 1e4)).says(
    "Your result goes wrong for very large numbers. Use the formulas, and put no limit on the "
    "gradient."
)
test_many_samples = test_a_few_samples.sized(samples=(33, 70)).says(
    "Your result goes wrong for many samples. Every one counts equally in both means."
)
