import math

import numpy as np
from hypothesis import strategies as st

from nnkata import check, inputs, tf

HINTS = [
    "Walk over the same windows as the forward pass. This time you need to know where each "
    "maximum is, not what it is.",
    "Start with zeros in the shape of x. In each window, for each image and channel, pick one "
    "winner and add that output's gradient there. A mask of the pixels that equal the maximum "
    "would pick several on a tie.",
    "np.argmax of a two-dimensional window counts in reading order and gives the first maximum, "
    'and divmod by pool_size turns that into a row and a column. Use +=. For "same", pad with '
    "-np.inf first and cut the border off last.",
]


def max_pool2d_backward(x, grad_out, pool_size=2, stride=None, padding="valid"):
    with tf.GradientTape() as tape:
        tape.watch(x)
        out = tf.nn.max_pool2d(x, pool_size, stride or pool_size, padding.upper())
    return tape.gradient(out, x, output_gradients=grad_out)


IMAGES = "batch height width channels"


def ranks(x):
    """Whole numbers on both sides of 0, all different."""
    order = x.ravel().argsort(kind="stable").argsort()
    return order.reshape(x.shape) - float(x.size // 2)


def nonzero(axes):
    return inputs.among(axes, [1.0, -1.0, 2.0, -2.0, 3.0, -3.0, 5.0, -5.0])


def output_shape(shape, pool_size=2, stride=None, padding="valid"):
    batch, *sizes, channels = shape
    reach = pool_size - 1 if padding == "valid" else 0
    return batch, *(math.ceil((size - reach) / (stride or pool_size)) for size in sizes), channels


def pooling(x, gradients=nonzero, **choices):
    """A check whose options are drawn from lists, with a grad_out of the shape that they give."""
    options = {name: inputs.pick(*values) for name, values in choices.items()}
    grad_out = gradients(st.builds(output_shape, inputs.shape(IMAGES), **options))
    return check(max_pool2d_backward, x=x, grad_out=grad_out, **options).sized((1, 2))


distinct = inputs.decimals(IMAGES).map(ranks)
tied = inputs.array(IMAGES, -1, 1, step=1)
extremes = st.one_of(
    inputs.magnitudes(IMAGES, 1e8, 1e15, signed=False).map(np.negative),
    inputs.magnitudes(IMAGES, 1e-15, 1e-9),
    distinct.map(lambda x: 1 + x * 1e-10),
)

test_a_batch = pooling(distinct).sized(height=(2, 5), width=(4, 7))
test_ties = (
    pooling(tied)
    .sized(height=(2, 6), width=(2, 5), channels=(1, 3))
    .says(
        "Your result goes wrong for images in which values repeat. Each window has just one "
        "winner: the first of its own largest pixels, in reading order."
    )
)
test_other_pool_sizes = (
    pooling(distinct | tied, pool_size=[3, 1, 4])
    .sized(height=(4, 7), width=(4, 9))
    .says(
        "Your result goes wrong with another pool_size. With no stride given, the windows are "
        "pool_size wide and also start pool_size apart."
    )
)
test_overlapping_windows = (
    pooling(distinct, pool_size=[3, 2], stride=[1, 1, 2])
    .sized(height=(3, 5), width=(4, 7))
    .says(
        "Your result goes wrong with a given stride. Windows start a stride apart and may overlap, "
        "and a pixel that wins several gets the sum of their gradients."
    )
)
test_ties_at_any_stride = (
    pooling(tied, pool_size=[2, 3], stride=[1, 2, 3, 4])
    .sized(height=(3, 7), width=(4, 8))
    .says(
        "Your result goes wrong here, where values repeat and windows may overlap or leave gaps. "
        "Each window picks its own first maximum, whatever its neighbours picked."
    )
)
test_same_padding = (
    pooling(distinct | tied, pool_size=[2, 3, 4], padding=["same"])
    .sized(height=(1, 5), width=(3, 7))
    .says(
        'Your result goes wrong with "same". The border is split between both sides, an odd one '
        "out going after the image. It never wins, and is not returned."
    )
)
test_same_padding_with_strides = (
    pooling(distinct | tied, pool_size=[1, 2, 3, 4], stride=[1, 2, 3, 4], padding=["same"])
    .sized(height=(2, 7), width=(1, 11))
    .says(
        'Your result goes wrong with "same" and a given stride. The border is just enough for the '
        "last window, so there may be none, and it never wins."
    )
)
test_extreme_and_close_values = (
    pooling(
        extremes,
        lambda axes: inputs.mixed(inputs.decimals(axes), inputs.magnitudes(axes, 1e-4, 1e6)),
        padding=["same"],
    )
    .sized(height=(1, 3), width=(1, 5))
    .says(
        "Your result goes wrong for extreme or nearly equal values. The larger pixel wins, however "
        "slight its lead or far below 0, and the gradient reaches it unchanged."
    )
)
