from nnkata import check, inputs, tf

HINTS = [
    "Follow the shapes: (batch, inputs) and (inputs, outputs) must become (batch, outputs).",
    "Multiplying pairs and summing over the shared axis is a matrix product. The bias is added "
    "afterwards, the same for every sample.",
    "Use the @ operator, not *, with x on the left and nothing transposed. Then add the bias: "
    "NumPy repeats it for each row.",
]


def dense_forward(x, weights, bias):
    return tf.nn.bias_add(tf.matmul(x, weights), bias)


def layer(values):
    return check(
        dense_forward,
        x=values("batch inputs"),
        weights=values("inputs outputs"),
        bias=values("outputs"),
    )


test_a_batch = layer(inputs.array).says(
    "Each output sums over the inputs axis, then adds its own bias. That sum is a matrix product, "
    "with x on the left; * multiplies element by element."
)
test_square_matrices = test_a_batch.sized(3).says(
    "Your result goes wrong when the axes all have one size. The weights are always "
    "(inputs, outputs), and the bias always runs along the outputs."
)
test_axes_of_size_one = test_a_batch.sized((1, 2))
test_many_zeros = layer(lambda axes: inputs.among(axes, [0.0, 0.0, 0.0, 1.0, -2.0]))
test_many_digits = layer(inputs.decimals)
test_tiny_and_huge_values = layer(lambda axes: inputs.magnitudes(axes, 1e-5, 1e3)).says(
    "Your result goes wrong for very small or very large values. A dense layer clips nothing."
)
test_a_large_batch = test_a_batch.sized(batch=(33, 70))
test_a_wide_layer = test_a_batch.sized(batch=2, inputs=(9, 20), outputs=(5, 12))
