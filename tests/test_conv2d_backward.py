import math

from hypothesis import strategies as st

from nnkata import check, inputs, tf

HINTS = [
    "Keep the loops of your forward pass. Within one window a convolution is a dense layer, and "
    "you know how to take one of those backwards.",
    "Start both gradients at zero. At each output position, add grad_out times the kernel to "
    "that window of grad_x, and grad_out times that window of x to grad_kernel. Windows may "
    'overlap, so add, never assign. For "same", pad first and cut the border off last.',
    "Loop over b, i, j and f, with g = grad_out[b, i, j, f]. Image b's window of grad_x gains "
    "g * kernel[:, :, :, f], and grad_kernel[:, :, :, f] gains g times that window of x. Cut the "
    "border off with slices such as before : before + height: a slice that ends at -0 is empty.",
]


def conv2d_backward(x, kernel, grad_out, stride=1, padding="valid"):
    bias = tf.zeros(kernel.shape[-1], tf.float64)
    with tf.GradientTape() as tape:
        tape.watch([x, kernel, bias])
        out = tf.nn.bias_add(tf.nn.conv2d(x, kernel, stride, padding.upper()), bias)
    sources = {"grad_x": x, "grad_kernel": kernel, "grad_bias": bias}
    return tape.gradient(out, sources, output_gradients=grad_out)


IMAGES = "batch height width channels"
KERNEL = "kernel_height kernel_width channels filters"

# Shared, so that grad_out's shape follows the very values that the call is given.
strides = inputs.pick(2, 3, 4)
paddings = inputs.pick("valid", "same")


@st.composite
def outputs(draw, stride=1, padding="valid"):
    """The shape of the forward pass's result."""
    stride = draw(stride) if stride is strides else stride
    padding = draw(padding) if padding is paddings else padding
    batch, height, width, _ = draw(inputs.shape(IMAGES))
    tall, wide, _, filters = draw(inputs.shape(KERNEL))
    if padding == "valid":
        height, width = height - tall + 1, width - wide + 1
    return batch, math.ceil(height / stride), math.ceil(width / stride), filters


def round_numbers(**options):
    return check(
        conv2d_backward,
        x=inputs.array(IMAGES, step=1),
        kernel=inputs.array(KERNEL, -2, 2, step=1),
        grad_out=inputs.array(outputs(**options), step=1),
        **options,
    ).sized((1, 2), filters=(1, 3))


def kernels(least, most):
    return {"kernel_height": (least, most), "kernel_width": (least, most)}


test_a_batch = round_numbers().sized(height=(3, 4), width=(3, 5), **kernels(2, 2))
test_other_kernels = test_a_batch.sized(height=(3, 5), width=(3, 4), **kernels(1, 3)).says(
    "Your result goes wrong for some kernel sizes. The kernel's first axis goes with the image's "
    "height and its second with the width, and the two may differ."
)
test_a_kernel_that_fills_the_image = check(
    conv2d_backward,
    x=inputs.array(IMAGES),
    kernel=inputs.array("height width channels filters"),
    grad_out=inputs.decimals("batch 1 1 filters"),
).sized((1, 3), channels=(1, 2))
test_strides = (
    round_numbers(stride=strides)
    .sized(height=(3, 7), width=(5, 8), **kernels(1, 3))
    .says(
        "Your result goes wrong with a longer stride. Each gradient goes back to the window that "
        "the forward pass read, and a pixel in no window gets 0."
    )
)
test_same_padding = (
    round_numbers(padding="same")
    .sized(height=(2, 4), width=(3, 5), **kernels(3, 3))
    .says(
        'Your result goes wrong with "same". Here the windows lie on an image with a one-pixel '
        "border of zeros, and grad_x is only the part inside that border."
    )
)
test_same_padding_for_any_kernel = test_same_padding.sized(
    height=(1, 4), width=(1, 5), **kernels(1, 5)
).says(
    'With "same", some kernel and image sizes go wrong. Each side has its own number of zeros, '
    "maybe none, and an odd one out goes after the image."
)
test_same_padding_with_strides = (
    round_numbers(stride=strides, padding="same")
    .sized(height=(2, 7), width=(3, 8), **kernels(1, 4))
    .says(
        'Your result goes wrong with "same" and a longer stride. The number of zeros also depends '
        "on the image's size: just enough for the last window, maybe none."
    )
)
test_larger_images_and_values = check(
    conv2d_backward,
    x=inputs.array(IMAGES, 0, 255, step=1),
    kernel=inputs.array(KERNEL),
    grad_out=inputs.magnitudes(outputs(strides, paddings), 1e-4, 100),
    stride=strides,
    padding=paddings,
).sized(batch=1, height=(4, 5), width=(9, 11), channels=3, filters=(1, 4), **kernels(1, 3))
