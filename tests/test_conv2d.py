from hypothesis import strategies as st

from nnkata import check, inputs, tf

HINTS = [
    'Begin with "valid". Work out the shape of the output, then fill it in one position at a '
    "time. Each position looks at one window of the image, as tall and as wide as the kernel.",
    "The window of output (i, j) starts i strides down and j strides across. Multiply it by one "
    'filter, and sum over its rows, columns and channels. "same" is just "valid" on an image '
    "that you have padded first.",
    "np.pad takes a (before, after) pair for each of the four axes. Then, for each i and j, slice "
    "the window out of the whole batch. Summing window * kernel[:, :, :, f] over axis=(1, 2, 3) "
    "gives out[:, i, j, f]. Add the bias once, at the end.",
]


def conv2d(x, kernel, bias, stride=1, padding="valid"):
    return tf.nn.bias_add(tf.nn.conv2d(x, kernel, stride, padding.upper()), bias)


IMAGES = "batch height width channels"
KERNEL = "kernel_height kernel_width channels filters"


def kernels(least, most):
    return {"kernel_height": (least, most), "kernel_width": (least, most)}


test_a_batch = check(
    conv2d,
    x=inputs.array(IMAGES, step=1),
    kernel=inputs.array(KERNEL, -2, 2, step=1),
    bias=inputs.among("filters", [0.5, -0.5, 1.5, -1.5, 2.5, -2.5]),
).sized((1, 2), height=(3, 4), width=(3, 5), filters=(1, 3), **kernels(2, 2))
test_other_kernels = test_a_batch.sized(height=(3, 5), width=(3, 4), **kernels(1, 3)).says(
    "Your result goes wrong for some kernel sizes. The kernel's first axis goes with the image's "
    "height and its second with the width, and the two may differ."
)
test_a_kernel_that_fills_the_image = check(
    conv2d,
    x=inputs.array(IMAGES),
    kernel=inputs.array("height width channels filters"),
    bias=inputs.array("filters"),
).sized((1, 3))
test_strides = (
    test_a_batch.but(stride=st.sampled_from([2, 3]))
    .sized(height=(3, 7), width=(4, 8), **kernels(1, 3))
    .says(
        "Your result goes wrong with a longer stride. Windows start a stride apart, down and "
        "across, from the top left. Leave out any that would cross the edge."
    )
)
test_same_padding = (
    test_a_batch.but(padding="same")
    .sized(height=(2, 4), width=(3, 5), **kernels(3, 3))
    .says(
        'Your result goes wrong with "same". A 3 by 3 kernel needs a one-pixel border of zeros '
        "around each image, and none on the batch or channel axes."
    )
)
test_same_padding_for_any_kernel = test_same_padding.sized(
    height=(1, 4), width=(1, 5), **kernels(1, 5)
).says(
    'With "same", some kernel and image sizes go wrong. Height and width each have their own '
    "number of zeros, and an odd one out goes after the image."
)
test_same_padding_with_strides = (
    test_same_padding.but(stride=st.sampled_from([2, 3, 4]))
    .sized(height=(2, 7), width=(3, 8), **kernels(1, 4))
    .says(
        'Your result goes wrong with "same" and a longer stride. The number of zeros also depends '
        "on the image's size: just enough for the last window, maybe none."
    )
)
test_larger_images_and_many_digits = check(
    conv2d,
    x=inputs.array(IMAGES, 0, 255, step=1),
    kernel=inputs.mixed(inputs.decimals(KERNEL), inputs.magnitudes(KERNEL, 1e-4, 100)),
    bias=inputs.decimals("filters"),
    stride=st.sampled_from([2, 3, 5]),
    padding=st.sampled_from(["valid", "same"]),
).sized(batch=1, height=(5, 6), width=(9, 12), channels=(3, 4), filters=(1, 4), **kernels(1, 4))
