from nnkata import check, inputs, tf

HINTS = [
    "Write silu first: your sigmoid is already imported. In swiglu, note the shape after each "
    "step. The last axis goes from width to hidden, and back to width.",
    "x is used twice, once with gate and once with up. Only the first result goes through SiLU. "
    "The two have the same shape, and are multiplied element by element.",
    "silu multiplies x by its sigmoid. In swiglu, give silu the product x @ gate, and multiply "
    "by x @ up with *. Put brackets around each part, since * and @ work from left to right.",
]


def silu(x):
    return tf.nn.silu(x)


def swiglu(x, gate, up, down):
    opening = tf.nn.silu(tf.einsum("...w,wh->...h", x, gate))
    content = tf.einsum("...w,wh->...h", x, up)
    return tf.einsum("...h,hw->...w", opening * content, down)


def layer(axes, values=inputs.array):
    return check(
        swiglu,
        x=values(axes, -2, 2),
        gate=values("width hidden", -2, 2),
        up=values("width hidden", -2, 2),
        down=values("hidden width", -2, 2),
    )


test_silu = check(silu, x=inputs.array("batch features")).sized((2, 3))
test_silu_of_any_value = (
    check(
        silu,
        x=inputs.mixed(
            inputs.decimals("... features", -20, 20),
            inputs.magnitudes("... features", 1e-4, 1000),
            inputs.array("... features", -1000, 1000, step=250),
        ),
    )
    .sized((1, 3))
    .says(
        "silu goes wrong for some shapes or values. It takes rank 1 to 3, and any number from "
        "-1000 to 1000, and it clips and rounds nothing."
    )
)

test_a_batch = layer("batch width").sized(2, batch=(2, 3), hidden=(3, 4))
test_any_shape = (
    layer("... width")
    .sized((1, 3))
    .says(
        "swiglu goes wrong for some shapes. x may have rank 1 to 3, hidden may be any size, and "
        "no axis of size 1 is dropped."
    )
)
test_decimals = (
    layer("batch width", inputs.decimals)
    .sized((2, 3))
    .says("swiglu goes wrong for numbers with many digits. It rounds nothing.")
)
# With a width of 2, x @ gate reaches both ends of the lesson's range.
test_huge_values = test_a_batch.but(x=inputs.array("batch width", -250, 250, step=50)).says(
    "swiglu goes wrong for large inputs. x @ gate may lie anywhere from -1000 to 1000, and "
    "nothing is clipped."
)
test_a_wide_layer = layer("batch width").sized(batch=(1, 2), width=(5, 6), hidden=(9, 17))
