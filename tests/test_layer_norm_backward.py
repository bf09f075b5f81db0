from hypothesis import strategies as st

from nnkata import check, inputs, tf

HINTS = [
    "Nothing is kept from the forward pass, so work out std and x_hat again first. Then do the "
    "two easy gradients, and then g and grad_x.",
    "There are two directions. Every mean, and the variance, runs along the last axis and keeps "
    "it, with size 1. The two sums run over all the other axes: at rank 1, over none.",
    "Pass axis=-1 and keepdims=True to every mean and var, and axis=tuple(range(x.ndim - 1)) to "
    "both sums. The sums use grad_out, while grad_x uses g = grad_out * gamma throughout.",
]


def layer_norm_backward(x, gamma, grad_out, epsilon=1e-3):
    beta = tf.zeros_like(gamma)
    with tf.GradientTape() as tape:
        tape.watch([x, gamma, beta])
        mean, variance = tf.nn.moments(x, axes=[-1], keepdims=True)
        out = tf.nn.batch_normalization(x, mean, variance, beta, gamma, epsilon)
    wanted = {"grad_x": x, "grad_gamma": gamma, "grad_beta": beta}
    return tape.gradient(out, wanted, output_gradients=grad_out)


def layer(axes):
    return check(
        layer_norm_backward,
        x=inputs.array(axes),
        gamma=inputs.among("features", [2.0, 0.5, 3.0, -1.0, -2.0, 1.5]),
        grad_out=inputs.array(axes),
    )


def rows(levels, spreads):
    """A batch in which each row has a level of its own, and a spread around it."""
    return inputs.around(
        inputs.among("batch 1", levels),
        inputs.among("batch 1", spreads),
        inputs.array("batch features"),
    )


# With two features x_hat is always near 1 and -1, which leaves next to nothing of grad_x.
test_a_batch = layer("batch features").sized((2, 3), features=(3, 4))
test_one_row = (
    layer("features")
    .sized((3, 5))
    .says(
        "Your result goes wrong for a single row of rank 1. Its only axis is the features, so "
        "grad_gamma and grad_beta have no other rows to add up."
    )
)
test_sequences = (
    layer("batch steps features")
    .sized((2, 3), features=3)
    .says(
        "Your result goes wrong at rank 3. Each step of each sequence is a row with means of its "
        "own, and all the rows share gamma and beta."
    )
)
test_size_one_and_zeros = (
    layer("... features")
    .but(
        gamma=inputs.among("features", [1.0, 0.0, -2.0]),
        grad_out=inputs.among("... features", [1.0, 0.0, -2.0, 3.0]),
    )
    .sized((1, 2), features=(1, 3))
    .says(
        "Your result goes wrong on the smallest inputs, or with zeros in gamma or grad_out. The "
        "same formulas hold: they divide by neither, and drop no axis of size 1."
    )
)
test_flat_rows = test_a_batch.but(x=rows([0.0, 1.0, -2.5], [0.0, 0.0, 0.001, 0.02, 1.0])).says(
    "Your result goes wrong when a row barely varies. There std is mostly epsilon, added to the "
    "variance under the root, with no other guard against 0."
)
test_another_epsilon = test_a_batch.but(epsilon=st.sampled_from([0.1, 1.0, 1e-5, 0.01])).says(
    "Your result goes wrong with another epsilon. The argument belongs in std, wherever std is "
    "used, and so in x_hat too."
)
test_tiny_and_huge_values = test_a_batch.but(
    x=rows([0.0, 100.1, -300.7], [1.0, 30.0, 1e4]),
    gamma=inputs.decimals("features"),
    grad_out=inputs.magnitudes("batch features", 1e-4, 1e3),
).says(
    "Your result goes wrong for decimals on very different levels and scales. This step clips and "
    "rounds nothing."
)
test_many_features = test_a_batch.sized(batch=(1, 2), features=(33, 40))
