from hypothesis import strategies as st

from nnkata import check, inputs, tf

HINTS = [
    "Write the two shapes one above the other, lined up from the right. Which axes of grad_out "
    "have nothing below them, and which have a 1?",
    "Work in two stages. First add up along the leading axes, until the ranks are equal. Only then "
    "do the axes of the two shapes have the same numbers, and you can deal with the 1s.",
    "While grad_out.ndim is above len(shape), sum over axis 0. Then loop over enumerate(shape), "
    "and wherever the size is 1, sum over that axis with keepdims=True.",
]


def unbroadcast(grad_out, shape):
    x = tf.zeros(shape, tf.float64)
    with tf.GradientTape() as tape:
        tape.watch(x)
        out = tf.broadcast_to(x, grad_out.shape)
    return tape.gradient(out, x, output_gradients=grad_out)


def stretched(axes, *shapes, values=inputs.array):
    return check(unbroadcast, grad_out=values(axes), shape=st.one_of(map(inputs.shape, shapes)))


@st.composite
def stretchable(draw, axes):
    """Any shape that can be broadcast to these axes."""
    full = draw(inputs.shape(axes))
    kept = full[draw(st.sampled_from([0, 0, 1, 1, 2, 3])) :]
    return tuple(size if draw(st.booleans()) else 1 for size in kept)


def any_shape(axes, values=inputs.array):
    return check(unbroadcast, grad_out=values(axes), shape=stretchable(axes))


test_a_row = stretched("rows columns", "columns").sized((2, 3))
test_an_axis_of_length_one = (
    stretched("rows columns", "rows 1", "1 columns")
    .sized((2, 3))
    .says(
        "Your result goes wrong when an axis of length 1 was stretched. Add up along it, and keep "
        "it in its place."
    )
)
test_added_and_stretched_axes = (
    stretched("a b c", "b 1", "1 c", "c", "1 b 1", "a 1 c", "1")
    .sized((2, 3))
    .says(
        "Your result goes wrong for three axes. The shapes line up from the right, and there may "
        "be several axes to add up along."
    )
)
test_nothing_stretched = (
    stretched("...", "...")
    .sized((1, 3), extra_axes=(0, 3))
    .says("Your result goes wrong when the shapes are the same. Then there is nothing to add up.")
)
test_a_lone_number = (
    stretched("...", "")
    .sized((1, 2), extra_axes=(0, 4))
    .says("Your result goes wrong for the shape (). A lone number was copied to every position.")
)
test_axes_of_size_one = (
    any_shape("a b ...")
    .sized((1, 2))
    .says(
        "Your result goes wrong when grad_out has short axes. An added axis goes even if its "
        "length is 1, and every axis of shape stays."
    )
)
test_four_axes = (
    any_shape("a b c d")
    .sized(2, c=(2, 3))
    .says(
        "Your result goes wrong for four axes. Only an axis's position, counted from the right, "
        "tells which axis of shape it belongs to."
    )
)
test_tiny_and_huge_values = any_shape(
    "rows columns", lambda axes: inputs.magnitudes(axes, 1e-5, 1e4)
).sized(rows=(5, 12), columns=(2, 5))
