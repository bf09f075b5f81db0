import numpy as np
from hypothesis import strategies as st

from nnkata import check, inputs, tf

HINTS = [
    "Run the forward pass again first: your softmax is already imported. You need no matrix of "
    "slopes, only the lesson's two lines.",
    "The average is one number for each row: grad_out weighted by the probabilities, and summed "
    "along the last axis. Keep that axis, so that it lines up with its own row.",
    "Sum p * grad_out with axis=-1 and keepdims=True. Subtract that from grad_out, and multiply "
    "the difference by p.",
]


def softmax_backward(logits, grad_out):
    with tf.GradientTape() as tape:
        tape.watch(logits)
        p = tf.nn.softmax(logits)
    return tape.gradient(p, logits, output_gradients=grad_out)


def both(values):
    return check(softmax_backward, logits=values, grad_out=values)


AXES = "batch classes"
LEVELS = [sign * x for x in (0.0, 100, 712, 800, 2000, 9990) for sign in (1, -1)]


def lifted(by):
    return st.builds(np.add, inputs.array(AXES), inputs.among(by, LEVELS))


test_a_batch = both(inputs.array(AXES))
test_one_row = both(inputs.array("classes")).says(
    "Your result goes wrong for a single row of rank 1. The classes are always the last axis."
)
test_rank_three = (
    both(inputs.array("batch steps classes"))
    .sized((2, 3))
    .says(
        "Your result goes wrong at rank 3. Only the last axis holds the classes, and each row "
        "along it has its own average."
    )
)
test_axes_of_size_one = (
    both(inputs.array("... classes"))
    .sized((1, 2))
    .says(
        "Your result goes wrong for very small arrays. An axis of size 1 is kept, and a lone class "
        "always has probability 1, so its gradient is 0."
    )
)
test_large_gradients = test_a_batch.but(
    logits=inputs.decimals(AXES, -1, 1), grad_out=inputs.decimals(AXES, -200, 200)
).says(
    "Your result goes wrong for a large grad_out with many digits. Nothing is clipped or rounded "
    "on the way back."
)
test_many_classes = (
    test_one_row.but(logits=inputs.array("classes", -9, 9))
    .sized((33, 50))
    .says(
        "Your result goes wrong with many classes, some with tiny probabilities. Each has its "
        "share of the gradient, however small."
    )
)
test_huge_logits = test_a_batch.but(logits=lifted(by="batch 1")).says(
    "Your result goes wrong for rows that lie far above or below 0. The logits matter only through "
    "their softmax, which is meant to cope with such rows."
)
test_logits_far_apart = test_a_batch.but(logits=lifted(by=AXES)).says(
    "Your result goes wrong when widely spread logits make a probability exactly 0 or 1. The "
    "formula neither divides by a probability nor takes its logarithm."
)
