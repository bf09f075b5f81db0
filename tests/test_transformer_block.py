from hypothesis import strategies as st

from nnkata import check, inputs, tf
from test_gelu import gelu
from test_layer_norm import layer_norm
from test_multi_head_attention import (
    HEADS,
    MERGED,
    WIDTH,
    dense,
    four_projections,
    halves,
    multi_head_attention,
    tenths,
)

HINTS = [
    "Your earlier functions do nearly all the work. Both steps of the block have one pattern: "
    "normalize, apply the step, add.",
    "Keep the normalized rows under a name of their own, since the sum needs the rows from before "
    "the norm. The second step starts from the first one's sum. Remember to ask for the mask.",
    "In feed_forward, apply x @ weights + bias, gelu, then the second pair. In the block, give "
    "multi_head_attention layer_norm(x, *norms[0]) and causal=True, and add x with +, not +=. Do "
    "the same to that sum with norms[1] and feed_forward.",
]


def feed_forward(x, mlp):
    return dense(gelu(dense(x, *mlp[0])), *mlp[1])


def transformer_block(x, norms, projections, mlp, heads):
    x = tf.add(x, multi_head_attention(layer_norm(x, *norms[0]), projections, heads, causal=True))
    return tf.add(x, feed_forward(layer_norm(x, *norms[1]), mlp))


def norm(values):
    return st.tuples(inputs.among(WIDTH, [1.0, 0.5, 1.5, -1.0]), values(WIDTH))


def block(values):
    return {
        "norms": st.lists(norm(values), min_size=2, max_size=2),
        "projections": four_projections(values),
        "mlp": inputs.layers(f"{WIDTH} hidden {WIDTH}", values),
    }


test_feed_forward = check(
    feed_forward,
    x=inputs.array("batch time width", -2, 2, step=1),
    mlp=inputs.layers("width hidden width", lambda axes: inputs.array(axes, -1, 1)),
).sized(2, time=(2, 3), hidden=(3, 4))
test_feed_forward_any_sizes = (
    test_feed_forward.but(
        x=inputs.decimals("batch time width", -8, 8),
        mlp=inputs.layers("width hidden width", tenths),
    )
    .sized((1, 3), time=(1, 3), hidden=(1, 12))
    .says(
        "feed_forward goes wrong for decimals, or for some sizes. hidden may be more or less than "
        "width, any size may be 1, and nothing is rounded."
    )
)

# A normalized row of two numbers is always near 1 and -1, which hides most mistakes.
test_a_block = check(
    transformer_block, x=inputs.array(MERGED, -2, 2, step=1), **block(halves), heads=HEADS
).sized(2, time=(2, 3), hidden=3)
test_other_heads = test_a_block.sized(
    batch=(1, 3), time=(2, 4), heads=(1, 3), depth=3, hidden=(2, 5)
).says(
    "Your block goes wrong for other sizes. The number of heads comes from the argument, and "
    "need not match any other size."
)
test_axes_of_size_one = (
    test_a_block.but(x=inputs.decimals(MERGED), **block(tenths))
    .sized((1, 2), time=(1, 2), hidden=(1, 2))
    .says(
        "Your block goes wrong for decimals in the smallest sizes. One sequence, token, head or "
        "column is no special case, and no axis is dropped."
    )
)
test_flat_and_large_rows = (
    test_a_block.but(
        x=inputs.around(
            inputs.among("batch time 1", [0.0, 1.0, -40.0]),
            inputs.among("batch time 1", [0.0, 0.02, 1.0, 30.0]),
            inputs.array(MERGED, -2, 2, step=1),
        )
    )
    .sized(batch=1, time=(6, 10), heads=(3, 5), depth=1)
    .says(
        "Your block goes wrong on longer sequences, whose rows may be large or barely vary. Both "
        "norms keep their default epsilon, and nothing is clipped."
    )
)
