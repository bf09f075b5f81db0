import math

from nnkata import check, inputs, tf

HINTS = [
    "Both functions need t, the tanh of u. Work it out first, from the given ROOT and CUBIC. Every "
    "step is element by element.",
    "The slope is a sum of two terms: the gate, and x times the gate's slope. The gate's slope is "
    "a product of three: a half, the slope of tanh, and the slope of u.",
    "Set t = np.tanh(ROOT * (x + CUBIC * x * x * x)). The gate is (1 + t) / 2, and its slope is "
    "(1 - t**2) / 2 times the slope of u. Add the two terms before you multiply by grad_out.",
]


def gelu(x):
    """tf.nn.gelu(x, approximate=True), which itself rounds 0.044715 to float32."""
    return x * (1 + tf.tanh(math.sqrt(2 / math.pi) * (x + 0.044715 * x**3))) / 2


def gelu_backward(x, grad_out):
    with tf.GradientTape() as tape:
        tape.watch(x)
        out = gelu(x)
    return tape.gradient(out, x, output_gradients=grad_out)


AXES = "batch features"
ANY = "... features"
decimals_and_zeros = inputs.mixed(inputs.decimals(ANY), inputs.array(ANY, -1, 1, step=1))
near_and_far = inputs.mixed(
    inputs.magnitudes("features", 1e-4, 1000), inputs.array("features", -6, 6)
)

test_a_batch = check(gelu, x=inputs.nonzero(AXES)).sized((2, 3))
test_any_shape = (
    check(gelu, x=decimals_and_zeros)
    .sized((1, 3))
    .says(
        "Your result goes wrong for some shapes or values. One formula holds for every element, 0 "
        "included. Nothing is rounded, and no axis is dropped."
    )
)
test_tiny_and_huge_values = (
    check(gelu, x=near_and_far)
    .sized((2, 40))
    .says(
        "Your result goes wrong very near 0 or far from it. GELU has no threshold and no ceiling, "
        "and must not overflow from -1000 to 1000."
    )
)

test_backward = check(gelu_backward, x=inputs.nonzero(AXES), grad_out=inputs.nonzero(AXES)).sized(
    (2, 3)
)
test_backward_in_any_shape = (
    check(gelu_backward, x=decimals_and_zeros, grad_out=inputs.array(ANY))
    .sized((1, 3))
    .says(
        "Your gradient goes wrong for some shapes or values. One formula holds for every element, "
        "and the slope at 0 is 0.5. Nothing is rounded, and no axis is dropped."
    )
)
test_any_size_of_gradient = test_backward.but(grad_out=inputs.magnitudes(AXES, 1e-4, 1e4)).says(
    "Your gradient goes wrong when grad_out is very large or very small. It must always be in "
    "proportion to grad_out."
)
test_backward_on_tiny_and_huge_values = (
    check(gelu_backward, x=near_and_far, grad_out=inputs.nonzero("features"))
    .sized((2, 40))
    .says(
        "Your gradient goes wrong for x very near 0 or far from it. The slope fades to 0 on the "
        "left and settles at 1 on the right, with no jump and no overflow."
    )
)
