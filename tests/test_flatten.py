from functools import cache

from nnkata import check, inputs, tf

HINTS = [
    "No number changes, and none moves. Only the shape is new: what should it be?",
    "An array has a reshape method. The new shape has two sizes: the number of samples, and the "
    "product of all the other sizes.",
    "The number of samples is x.shape[0]. Give reshape -1 as the second size, and it works that "
    "one out for you.",
]


@cache
def layer():
    return tf.keras.layers.Flatten(dtype="float64")


def flatten(x):
    return layer()(x)


def digits(axes):
    return inputs.array(axes, 0, 9, step=1)


test_grey_images = check(flatten, x=digits("batch height width"))
test_colour_images = (
    check(flatten, x=digits("batch height width channels"))
    .sized((2, 3))
    .says(
        "Your result goes wrong with four axes. Every axis after the first joins the row, with the "
        "last one changing fastest."
    )
)
test_already_flat = check(flatten, x=inputs.decimals("batch features")).says(
    "Your result goes wrong for a table of decimals. It has one row for each sample already, and "
    "comes back with the same shape and values."
)
test_a_batch_of_one = check(flatten, x=digits("1 ... features")).says(
    "Your result goes wrong for a batch of one. It is still a batch: one row."
)
test_one_number_each = check(flatten, x=inputs.array("batch")).says(
    "Your result goes wrong for an input with only one axis. That axis is the batch, and each "
    "sample becomes a row of one number."
)
test_any_shape = (
    check(flatten, x=inputs.decimals("batch ... features", -300, 300))
    .sized((1, 2), extra_axes=(1, 3))
    .says(
        "Your result goes wrong for some shapes or values. Whatever the rank, the sizes and the "
        "values, the first axis stays and the others become one."
    )
)
test_a_large_batch = (
    check(flatten, x=digits("batch height width"))
    .sized((1, 3), batch=(33, 40))
    .says("Your result goes wrong for a large batch. Every sample gets a row.")
)
