from hypothesis import strategies as st

from nnkata import check, inputs, tf

HINTS = [
    "Nothing is kept from the forward pass, so work out std and x_hat again first. Then do the "
    "two easy gradients. For grad_x, work out each of the three ways for all of x at once.",
    "Every sum and mean runs over all axes but the last, and leaves one number for each feature, "
    "which broadcasts back over x. The gradients of gamma and beta are sums; grad_x has two means.",
    "Set axes = tuple(range(x.ndim - 1)), and pass axis=axes to every mean, var and sum. In the "
    "last term of grad_x, multiply g by x_hat, take the mean, then multiply by x_hat again.",
]


def batch_norm_backward(x, gamma, grad_out, epsilon=1e-3):
    beta = tf.zeros_like(gamma)
    with tf.GradientTape() as tape:
        tape.watch([x, gamma, beta])
        mean, variance = tf.nn.moments(x, axes=list(range(x.shape.rank - 1)), keepdims=True)
        out = tf.nn.batch_normalization(x, mean, variance, beta, gamma, epsilon)
    wanted = {"grad_x": x, "grad_gamma": gamma, "grad_beta": beta}
    return tape.gradient(out, wanted, output_gradients=grad_out)


def layer(axes):
    return check(
        batch_norm_backward,
        x=inputs.array(axes),
        gamma=inputs.among("features", [2.0, 0.5, 3.0, -1.0, -2.0, 1.5]),
        grad_out=inputs.array(axes),
    )


# Each feature has a level of its own, and a spread around it that may be 0.
flat = inputs.around(
    inputs.array("features"),
    inputs.among("features", [0.0, 0.0, 0.001, 0.02, 1.0]),
    inputs.array("batch features"),
)

# With two examples x_hat is always near 1 and -1, which leaves next to nothing of grad_x.
test_a_batch = layer("batch features").sized((2, 3), batch=(3, 4))
test_sequences_and_images = (
    layer("batch steps ... features")
    .sized(2, steps=(2, 3), extra_axes=(0, 1))
    .says(
        "Your result goes wrong at a higher rank. Each sum and mean runs over all axes but the "
        "last, so n counts more than the examples."
    )
)
test_axes_of_size_one = (
    layer("batch ... features")
    .sized((1, 2))
    .says(
        "Your result goes wrong on the smallest inputs. The same formulas hold for one example, "
        "one feature or a variance of 0, and no axis is dropped."
    )
)
test_many_zeros = test_a_batch.but(
    gamma=inputs.among("features", [0.0, 1.0, -2.0]),
    grad_out=inputs.among("batch features", [0.0, 0.0, 1.0, -2.0]),
).says(
    "Your result goes wrong with zeros in gamma or grad_out. Never divide by either. An example "
    "whose grad_out is 0 still acts through the mean and variance."
)
test_flat_features = test_a_batch.but(x=flat).says(
    "Your result goes wrong when a feature barely varies. There std is mostly epsilon, added to "
    "the variance under the root, with no other guard against 0."
)
test_another_epsilon = test_a_batch.but(epsilon=st.sampled_from([0.1, 1.0, 1e-5, 0.01])).says(
    "Your result goes wrong with another epsilon. The argument belongs in std, wherever std is "
    "used, and so in x_hat too."
)
test_tiny_and_huge_values = test_a_batch.but(
    x=inputs.decimals("batch features", -100, 100),
    gamma=inputs.decimals("features"),
    grad_out=inputs.magnitudes("batch features", 1e-4, 1e4),
).says(
    "Your result goes wrong for tiny or huge values with many digits. This step clips and rounds "
    "nothing."
)
test_a_large_batch = test_a_batch.but(x=inputs.array("batch features", near=30)).sized(
    batch=(33, 40), features=(1, 2)
)
