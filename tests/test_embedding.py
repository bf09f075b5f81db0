import math

import numpy as np
from hypothesis import strategies as st

from nnkata import check, inputs, tf

HINTS = [
    "An array of integers can index another array. Backwards, ask of each row of the table which "
    "positions read it.",
    "Start the gradient as zeros in the table's shape, and add each position's gradient to the row "
    "that its index names. Beware: += through an array of indices adds only once to a row that "
    "is named twice.",
    "Forwards, index the table with indices. Backwards, give np.add.at your zeros, the indices "
    "and grad_out, and then return the array that it has filled.",
]


def embedding(indices, table):
    return tf.nn.embedding_lookup(table, indices)


def embedding_backward(indices, table, grad_out):
    with tf.GradientTape() as tape:
        tape.watch(table)
        out = tf.nn.embedding_lookup(table, indices)
    return tf.convert_to_tensor(tape.gradient(out, table, output_gradients=grad_out))


TABLE = "words features"
ANY = "... steps"


def words(axes):
    return inputs.labels(axes, classes="words")


@st.composite
def different_words(draw, axes):
    shape = draw(inputs.shape(axes))
    order = draw(st.permutations(range(draw(inputs.size("words")))))
    return np.reshape(order[: math.prod(shape)], shape)


def varied(axes):
    return inputs.mixed(inputs.decimals(axes), inputs.magnitudes(axes, 1e-5, 1e4))


test_a_batch = check(embedding, indices=words("batch steps"), table=inputs.array(TABLE)).sized(
    (2, 3), words=(3, 5)
)
test_any_shape = check(embedding, indices=words(ANY), table=varied(TABLE)).sized((1, 3))
test_many_words = (
    check(embedding, indices=words("steps"), table=inputs.array(TABLE))
    .sized(words=(300, 400), steps=(5, 9), features=(1, 2))
    .says("Your result goes wrong for a table with hundreds of words. An index may name any row.")
)

test_backward = check(
    embedding_backward,
    indices=different_words("batch steps"),
    table=inputs.array(TABLE),
    grad_out=inputs.array("batch steps features"),
).sized((2, 3), batch=2, words=(6, 8))
test_backward_with_repeats = (
    test_backward.but(indices=words("batch steps"))
    .sized(batch=(2, 3), words=(2, 5))
    .says(
        "Your gradient goes wrong when indices repeat. A row gets the sum over every position that "
        "used it, within a sequence and across the batch."
    )
)
test_backward_in_any_shape = (
    check(
        embedding_backward,
        indices=words(ANY),
        table=inputs.array(TABLE),
        grad_out=varied(f"{ANY} features"),
    )
    .sized((1, 3))
    .says(
        "Your gradient goes wrong for some shapes or values. The indices may have rank 1 to 3, any "
        "axis may have size 1, and nothing is rounded."
    )
)
test_backward_with_many_words = (
    check(
        embedding_backward,
        indices=words("steps"),
        table=inputs.among(TABLE, [0.0, 1.0]),
        grad_out=inputs.array("steps features"),
    )
    .sized(words=(300, 400), steps=(33, 70), features=(1, 2))
    .says(
        "Your gradient goes wrong for a long sequence and hundreds of words. Every position "
        "counts, and any row may be used."
    )
)
