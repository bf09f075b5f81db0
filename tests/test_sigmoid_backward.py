from nnkata import check, inputs, tf

HINTS = [
    "Run the forward pass again first: your sigmoid is already imported.",
    "The slope is made from the sigmoid's output, not from x. Every product here is element by "
    "element, and nothing is summed.",
    "Call sigmoid on x and name the result s. Multiply grad_out, s and (1 - s) together with *.",
]


def sigmoid_backward(x, grad_out):
    with tf.GradientTape() as tape:
        tape.watch(x)
        s = tf.sigmoid(x)
    return tape.gradient(s, x, output_gradients=grad_out)


AXES = "batch features"
ANY = "... features"
nonzero = inputs.nonzero(AXES)

test_a_batch = check(sigmoid_backward, x=nonzero, grad_out=nonzero)
test_exact_zeros = test_a_batch.but(
    x=inputs.array(AXES, -1, 1, step=1), grad_out=inputs.array(AXES, -2, 2, step=1)
).says(
    "Your result goes wrong when x or grad_out holds an exact 0. Neither is a special case: the "
    "slope at 0 is 0.25."
)
test_any_shape = (
    check(sigmoid_backward, x=inputs.decimals(ANY), grad_out=inputs.decimals(ANY))
    .sized((1, 3))
    .says(
        "Your result goes wrong for some shapes or values. Whatever the shape, each element is "
        "treated on its own, and nothing is rounded."
    )
)
# A large grad_out would magnify the forward pass's rounding in the tails, so it stays out of them.
test_any_size_of_gradient = test_a_batch.but(grad_out=inputs.magnitudes(AXES, 1e-4, 1e4)).says(
    "Your result goes wrong for very large or very small gradients. It must always be in "
    "proportion to grad_out."
)
test_the_tails = test_a_batch.but(x=inputs.array(AXES, -20, 20)).says(
    "Your result goes wrong far from 0. The slope fades without ever stopping: at x = 12 it is "
    "still 0.000006."
)
test_huge_values = test_a_batch.but(x=inputs.array(AXES, -1000, 1000, step=10)).says(
    "For x in the hundreds, the slope must come out as 0. Built from the sigmoid's output, which "
    "lies from 0 to 1, it cannot overflow."
)
test_a_long_vector = (
    check(
        sigmoid_backward,
        x=inputs.magnitudes("features", 1e-6, 1000),
        grad_out=inputs.array("features"),
    )
    .sized((33, 50))
    .says(
        "Your result goes wrong for a long array that mixes tiny and huge values. No element's "
        "result depends on any other."
    )
)
