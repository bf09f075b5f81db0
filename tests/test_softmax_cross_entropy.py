import numpy as np
from hypothesis import strategies as st

from nnkata import check, inputs, tf

HINTS = [
    "Work out the logarithms of the probabilities first, without ever forming the probabilities. "
    "The loss and the gradient both follow from them.",
    "Shift each row so that its largest logit is 0. A log-probability is then the shifted logit "
    "minus the logarithm of the row's total of exponentials.",
    "Index with a pair, the row numbers from np.arange and the labels, to reach one entry a row. "
    "Negate and average those for the loss. For the gradient, exponentiate all the "
    "log-probabilities, take 1 off the same entries, and divide by the batch size.",
]


def softmax_cross_entropy(labels, logits):
    with tf.GradientTape() as tape:
        tape.watch(logits)
        loss = tf.reduce_mean(tf.nn.sparse_softmax_cross_entropy_with_logits(labels, logits))
    return {"loss": loss, "grad_logits": tape.gradient(loss, logits)}


# exp overflows above 709, and rounds to 0 below -745.
LEVELS = [sign * x for x in (0.0, 100, 500, 708, 712, 742, 800, 2000, 9990) for sign in (1, -1)]


def lifted(by):
    return st.builds(np.add, inputs.array("batch classes"), inputs.among(by, LEVELS))


test_a_batch = check(
    softmax_cross_entropy, labels=inputs.labels("batch"), logits=inputs.array("batch classes")
)
test_axes_of_size_one = test_a_batch.sized((1, 2))
test_a_large_batch = test_a_batch.but(logits=inputs.decimals("batch classes")).sized(
    batch=(33, 40), classes=2
)
test_many_classes = test_a_large_batch.sized(batch=(1, 2), classes=(11, 30))
test_confident_mistakes = test_a_batch.but(
    logits=inputs.array("batch classes", -40, 40, step=2)
).says(
    "Your result goes wrong for a confident prediction. Neither clip a probability nor add to it: "
    "a wrong answer by a gap of 50 must cost 50."
)
test_huge_logits = test_a_batch.but(logits=lifted(by="1 1")).says(
    "Your result goes wrong for logits far above or below 0. Both results depend only on "
    "differences within a row: which shift keeps those, and makes exp safe?"
)
test_rows_far_apart = test_a_batch.but(logits=lifted(by="batch 1")).says(
    "Your result goes wrong for rows on very different levels. Each row needs a shift of its own."
)
test_logits_far_apart = test_a_batch.but(logits=lifted(by="batch classes")).says(
    "Your result goes wrong when one row's logits are hundreds apart. A probability can round to "
    "0: get its logarithm from the logits, shifted by the row's largest."
)
test_the_edge_of_underflow = (
    test_a_batch.but(logits=inputs.among("batch classes", [0.0, 0.0, -743.0, -744.0, -745.0]))
    .sized(batch=(1, 2))
    .says(
        "Your result goes wrong for a logit about 745 below its row's largest. Its probability has "
        "hardly a digit left, so always get the logarithm from the logits."
    )
)
test_huge_logits_with_many_digits = (
    test_a_batch.but(logits=inputs.decimals("batch classes", 9995, 10_000))
    .sized(batch=(1, 2))
    .says(
        "Your result goes wrong for huge logits with many digits. Their small differences are all "
        "that matters, so keep to float64 and round nothing."
    )
)
