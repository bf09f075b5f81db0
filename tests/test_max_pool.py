import numpy as np
from hypothesis import strategies as st

from nnkata import check, inputs, tf

HINTS = [
    "The windows move as they do in a convolution. Settle the stride first, then the shape of "
    "the output, and fill it in one position at a time.",
    "Take each window's maximum over its rows and columns only, so that images and channels stay "
    'apart. For "same", pad first, with a value that no pixel can lose to.',
    "A window of the whole batch has four axes, and max accepts axis=(1, 2). np.pad takes a "
    "(before, after) pair for each axis, and constant_values=-np.inf.",
]


def max_pool2d(x, pool_size=2, stride=None, padding="valid"):
    return tf.nn.max_pool2d(x, pool_size, stride or pool_size, padding.upper())


IMAGES = "batch height width channels"
extremes = st.one_of(
    inputs.magnitudes(IMAGES, 1e8, 1e15, signed=False).map(np.negative),
    inputs.magnitudes(IMAGES, 1e-4, 1e15),
    inputs.magnitudes(IMAGES, 1e-5, 1e-3),
)

test_a_batch = check(max_pool2d, x=inputs.array(IMAGES, -9, 9, step=1)).sized(
    (1, 2), height=(2, 5), width=(4, 7)
)
test_negative_values = (
    test_a_batch.but(x=inputs.array(IMAGES, -9, 0, step=1))
    .sized(height=(2, 6), width=(2, 3), channels=(1, 3))
    .says(
        "Your result goes wrong on these narrow images, which have no pixel above 0. The largest "
        "of a window's pixels may well be negative."
    )
)
test_other_pool_sizes = (
    test_a_batch.but(pool_size=st.sampled_from([3, 1, 4]))
    .sized(height=(4, 7), width=(4, 9))
    .says(
        "Your result goes wrong with another pool_size. With no stride given, the windows are "
        "pool_size wide and also start pool_size apart."
    )
)
test_strides = (
    test_a_batch.but(pool_size=st.sampled_from([2, 3]), stride=st.sampled_from([1, 2, 3, 4]))
    .sized(height=(3, 7), width=(4, 8))
    .says(
        "Your result goes wrong with a given stride. The stride says where each window starts and "
        "pool_size how far it reaches, so windows may overlap or leave gaps."
    )
)
test_same_padding = (
    test_a_batch.but(pool_size=st.sampled_from([2, 3, 4]), padding="same")
    .sized(height=(1, 5), width=(3, 7))
    .says(
        'Your result goes wrong with "same". The border is split between both sides, with an odd '
        "one out after the image. A maximum always comes from the image."
    )
)
test_same_padding_with_strides = (
    test_same_padding.but(pool_size=st.integers(1, 4), stride=st.integers(1, 4))
    .sized(height=(2, 7), width=(1, 8))
    .says(
        'Your result goes wrong with "same" and a given stride. The border is just enough for the '
        "last window, so there may be none, and it never wins."
    )
)
test_tiny_and_huge_values = (
    test_same_padding.but(x=extremes, pool_size=2)
    .sized(height=(1, 3), width=(1, 5))
    .says(
        "Your result goes wrong for very small or very large values. A maximum is one of the "
        "window's pixels, unchanged, even when they all lie far below 0."
    )
)
test_larger_images_and_many_digits = check(
    max_pool2d,
    x=inputs.decimals(IMAGES),
    pool_size=st.integers(2, 5),
    padding=st.sampled_from(["valid", "same"]),
).sized(batch=1, height=(5, 6), width=(10, 17), channels=(1, 2))
