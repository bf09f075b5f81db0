from nnkata import check, inputs, tf

HINTS = [
    "Each gradient has the shape of the thing that it is the gradient of. Write down the three "
    "shapes before any code.",
    "Two of the sums are matrix products, each with one side transposed so that the axis being "
    "summed is in the middle. The third is a plain sum over the batch.",
    "(batch, outputs) @ (outputs, inputs) gives grad_x. (inputs, batch) @ (batch, outputs) gives "
    "grad_weights. Summing grad_out along axis 0 gives grad_bias.",
]


def dense_backward(x, weights, grad_out):
    bias = tf.zeros(weights.shape[1], tf.float64)
    with tf.GradientTape() as tape:
        tape.watch([x, weights, bias])
        out = tf.nn.bias_add(tf.matmul(x, weights), bias)
    wanted = {"grad_x": x, "grad_weights": weights, "grad_bias": bias}
    return tape.gradient(out, wanted, output_gradients=grad_out)


def layer(values):
    return check(
        dense_backward,
        x=values("batch inputs"),
        weights=values("inputs outputs"),
        grad_out=values("batch outputs"),
    )


test_a_batch = layer(inputs.array)
test_square_matrices = test_a_batch.sized(3).says(
    "Your result goes wrong when the axes all have one size. The weights are always "
    "(inputs, outputs), and the batch is always the first axis."
)
test_axes_of_size_one = test_a_batch.sized((1, 2))
test_many_zeros = layer(lambda axes: inputs.among(axes, [0.0, 0.0, 0.0, 1.0, -2.0]))
test_many_digits = layer(inputs.decimals)
test_tiny_and_huge_values = layer(lambda axes: inputs.magnitudes(axes, 1e-5, 1e3)).says(
    "Your result goes wrong for very small or very large values. This step clips no gradient."
)
test_a_large_batch = test_a_batch.sized(2, batch=(33, 70))
test_a_wide_layer = test_a_batch.sized(batch=2, inputs=(7, 12), outputs=(5, 8))
