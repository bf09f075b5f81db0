from hypothesis import strategies as st

from nnkata import check, inputs, tf

HINTS = [
    "Cut up the order rather than the data: each piece of it says which samples make one batch.",
    "range takes a step as its third argument, and a slice that runs past the end simply stops "
    "there. An array of integers, used as an index, picks those rows in that order.",
    "Let start go from 0 to the number of samples in steps of batch_size. Slice batch_size "
    "indices out of order from there, index both x and y with them, and append the pair to a list.",
]


def minibatches(x, y, batch_size, order):
    # The batches of tf.data.Dataset.batch, without the cost of building a dataset.
    full, rest = divmod(len(order), batch_size)
    pieces = tf.split(order, [batch_size] * full + [rest] * (rest > 0))
    return [(tf.gather(x, piece), tf.gather(y, piece)) for piece in pieces]


def sizes(*choices):
    return st.sampled_from(choices)


orders = inputs.permutation("samples")

test_full_batches = check(
    minibatches,
    x=inputs.array("samples features", 0, 9, step=1),
    y=inputs.among("samples", range(10)),
    batch_size=sizes(2, 3),
    order=orders,
).sized((2, 3), samples=6)
test_a_short_last_batch = (
    test_full_batches.but(batch_size=sizes(3, 4, 5))
    .sized(samples=7)
    .says(
        "Your result goes wrong when samples are left over. All the batches but the last hold "
        "exactly batch_size samples, and the last holds the rest, however few."
    )
)
test_one_batch = (
    test_full_batches.but(batch_size=sizes(4, 5, 32))
    .sized(samples=(2, 4))
    .says(
        "Your result goes wrong when all the samples fit into one batch. Still return a list, with "
        "one pair in it, whose samples follow the order."
    )
)
test_axes_of_size_one = (
    test_full_batches.but(batch_size=sizes(1, 2))
    .sized((1, 2), samples=(1, 3))
    .says(
        "Your result goes wrong with a single sample, a single feature or a batch_size of 1. Every "
        "batch keeps all the axes of x and of y."
    )
)
test_other_shapes = (
    test_full_batches.but(
        x=sizes("samples", "samples height width", "samples height width channels").flatmap(
            inputs.decimals
        ),
        y=sizes("samples", "samples outputs").flatmap(inputs.decimals),
    )
    .sized((1, 3), samples=(3, 5))
    .says(
        "Your result goes wrong for other ranks or values. Only the first axis counts samples, and "
        "whatever a sample or its target holds is kept as it is."
    )
)
test_many_samples = (
    test_full_batches.but(batch_size=sizes(10, 16, 32, 50))
    .sized(samples=(40, 70), features=2)
    .says(
        "Your result goes wrong with many samples. Each sample appears exactly once, and the "
        "number of batches follows from the number of samples and batch_size alone."
    )
)
