import numpy as np
from hypothesis import strategies as st

from nnkata import check, inputs, tf

HINTS = [
    "Exponentiate, then divide by whatever makes each row sum to 1. A row is the last axis, "
    "however many axes there are.",
    "To keep exp in range, first shift each row so that its largest logit becomes 0. Each row "
    "needs its own shift, and its own total.",
    "Take the maximum with axis=-1 and keepdims=True, and subtract it. Exponentiate. Then sum "
    "in the same way, and divide.",
]


def softmax(logits):
    return tf.nn.softmax(logits)


# exp overflows above 709, and rounds to 0 below -745.
LEVELS = [sign * x for x in (0.0, 100, 500, 708, 712, 742, 800, 2000, 9990) for sign in (1, -1)]


def lifted(axes, by):
    return st.builds(np.add, inputs.array(axes), inputs.among(by, LEVELS))


test_a_batch = check(softmax, logits=inputs.array("batch classes"))
test_one_row = check(softmax, logits=inputs.array("classes")).says(
    "Your result goes wrong for a single row of rank 1. The classes are always the last axis."
)
test_rank_three = check(softmax, logits=inputs.array("batch steps classes")).says(
    "Your result goes wrong at rank 3. Only the last axis holds the classes, and each row along it "
    "must sum to 1 on its own."
)
test_axes_of_size_one = (
    check(softmax, logits=inputs.array("... classes"))
    .sized((1, 2))
    .says(
        "Your result goes wrong when an axis has size 1. The same formula holds: the classes are "
        "the last axis, and a lone class gets probability 1."
    )
)
test_small_probabilities = check(softmax, logits=inputs.decimals("batch classes", -8, 8))
test_many_classes = check(softmax, logits=inputs.array("classes", -9, 9)).sized((33, 70))
test_huge_logits = check(softmax, logits=lifted("classes", by="1")).says(
    "Your result goes wrong for a row far above or below 0. Softmax depends only on differences "
    "within a row: which shift keeps them, and makes exp safe?"
)
test_rows_far_apart = (
    check(softmax, logits=lifted("... batch classes", by="... batch 1"))
    .sized(extra_axes=(0, 1))
    .says(
        "Your result goes wrong for rows on very different levels. No one shift suits them all: "
        "each row needs its own."
    )
)
test_logits_far_apart = check(softmax, logits=lifted("batch classes", by="batch classes")).says(
    "Your result goes wrong when one row's logits are far apart. After the shift, none may be "
    "above 0, and one in each row must be exactly 0."
)
test_the_edge_of_overflow = (
    check(softmax, logits=inputs.array("classes", 708, 709, step=0.25))
    .sized((4, 9))
    .says(
        "Your result goes wrong for logits just below 710. Each exponential still fits in a float "
        "there, but their sum does not. Shift every row, whatever its level."
    )
)
test_huge_logits_with_many_digits = check(
    softmax, logits=inputs.decimals("classes", 9995, 10_000)
).says(
    "Your result goes wrong for huge logits with many digits. Their small differences are all that "
    "matters, so keep to float64 and round nothing."
)
