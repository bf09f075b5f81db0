from functools import partial

from hypothesis import strategies as st

from nnkata import check, inputs, tf

HINTS = [
    "There are three dense layers, none with a bias. Draw them: x goes through weights, and also "
    "through a and then b. Read the rank from the shape of a or b.",
    "Backwards, work out thin again. A layer's weights get its input, transposed, times the "
    "gradient that it is handed. It hands back that gradient times its transposed weights.",
    "Let g be scale * grad_out, and grad_thin be g @ b.T. Then grad_b comes from x @ a and g, and "
    "grad_a from x and grad_thin. grad_x adds grad_out @ weights.T to what a's layer hands back.",
]


def lora_merge(weights, a, b, alpha):
    return weights + alpha / a.shape[1] * tf.matmul(a, b)


def lora_forward(x, weights, a, b, alpha):
    return tf.matmul(x, lora_merge(weights, a, b, alpha))


def lora_backward(x, weights, a, b, grad_out, alpha):
    with tf.GradientTape() as tape:
        tape.watch([x, a, b])
        out = lora_forward(x, weights, a, b, alpha)
    return tape.gradient(out, {"grad_x": x, "grad_a": a, "grad_b": b}, output_gradients=grad_out)


def layer(values, alphas):
    return {
        "weights": values("inputs outputs"),
        "a": values("inputs rank"),
        "b": values("rank outputs"),
        "alpha": st.sampled_from(alphas),
    }


def any_digits(axes):
    return inputs.mixed(inputs.decimals(axes), inputs.magnitudes(axes, 1e-3, 10))


whole = partial(inputs.array, step=1)
plain = layer(whole, [6.0, 12.0, 1.5])
varied = layer(any_digits, [1.0, 16.0, 0.25, 2.0, 5.0, 32.0])

test_forward = check(lora_forward, x=whole("batch inputs"), **plain).sized((2, 3))
test_forward_any_layer = (
    check(lora_forward, x=any_digits("batch inputs"), **varied)
    .sized((1, 3), rank=(1, 5))
    .says(
        "lora_forward goes wrong for decimals in layers of other sizes. Nothing is rounded, no "
        "axis is dropped, and the rank may be 1, or the largest size of all."
    )
)

test_backward = check(
    lora_backward, x=whole("batch inputs"), grad_out=whole("batch outputs"), **plain
).sized((2, 3))
test_backward_at_the_start = test_backward.but(b=inputs.zeros("rank outputs")).says(
    "lora_backward goes wrong when b is all zeros, as it is at the start. The same rules hold, "
    "and b must still get its gradient, or nothing would ever be learnt."
)
test_backward_any_layer = (
    test_backward.but(x=any_digits("batch inputs"), grad_out=any_digits("batch outputs"), **varied)
    .sized((1, 3), rank=(1, 4))
    .says(
        "lora_backward goes wrong for decimals in layers of other sizes. Nothing is rounded, and "
        "each gradient has its array's shape, even with axes of size 1."
    )
)
test_backward_on_a_large_batch = test_backward.sized(2, batch=(33, 40), rank=(7, 9)).says(
    "lora_backward goes wrong for a large batch and a higher rank. Every sample adds to the "
    "gradients of a and b."
)

test_merge = check(lora_merge, **plain).sized((2, 3))
test_merge_any_layer = (
    check(lora_merge, **varied)
    .sized((1, 3), rank=(1, 9))
    .says(
        "lora_merge goes wrong for decimals in layers of other sizes. The result has the shape of "
        "weights, whatever the rank, and nothing is rounded."
    )
)
