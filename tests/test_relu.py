from nnkata import check, inputs, tf

HINTS = [
    "Both functions ask one question of each element of x: is it above 0? NumPy can ask it of "
    "a whole array at once.",
    "Forwards, take the larger of each element and 0. Backwards, the gradient gets through "
    "untouched where x was positive, and is 0 everywhere else, x = 0 included.",
    "np.maximum compares element by element, unlike np.max. np.where picks from two values by "
    "a condition: make that condition about x, and one of the values grad_out.",
]


def relu(x):
    return tf.nn.relu(x)


def relu_backward(x, grad_out):
    with tf.GradientTape() as tape:
        tape.watch(x)
        out = tf.nn.relu(x)
    return tape.gradient(out, x, output_gradients=grad_out)


ANY = "... features"
nonzero = inputs.nonzero("batch features")
extremes = inputs.magnitudes(ANY, 1e-20, 1e9)

test_a_batch = check(relu, x=inputs.array("batch features"))
test_any_shape = check(relu, x=inputs.mixed(inputs.array(ANY), inputs.decimals(ANY))).sized((1, 3))
test_tiny_and_huge_values = check(relu, x=extremes).says(
    "Your result goes wrong for very small or very large values. ReLU has no ceiling, and no "
    "threshold other than 0."
)
test_a_long_row = check(relu, x=inputs.array("features")).sized((33, 70))

test_backward = check(relu_backward, x=nonzero, grad_out=inputs.array("batch features"))
test_backward_at_zero = test_backward.but(x=inputs.array("batch features", -1, 1, step=1)).says(
    "Your gradient goes wrong when x holds an exact 0. There, TensorFlow takes the slope to be 0."
)
test_backward_in_any_shape = check(
    relu_backward, x=inputs.array(ANY), grad_out=inputs.decimals(ANY)
).sized((1, 3))
test_backward_on_tiny_and_huge_values = check(
    relu_backward, x=extremes, grad_out=inputs.magnitudes(ANY, 1e-5, 1e6)
).says(
    "Your gradient goes wrong for very small or very large values. The slope is exactly 1 for "
    "every x above 0, and the gradient is never clipped."
)
