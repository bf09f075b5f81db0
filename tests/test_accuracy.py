import numpy as np
from hypothesis import strategies as st

from nnkata import check, inputs, tf

HINTS = [
    "First turn each row of scores into one class number. Then compare those with the labels.",
    "You need the position of each row's largest score, not the score itself. True counts as 1 "
    "and False as 0, so the mean of some comparisons is the fraction that hold.",
    "np.argmax with axis=1 gives the choices, and takes the first in a tie. Compare them with the "
    "labels using ==, and take np.mean. The error is whatever is left of 1.",
]


def accuracy(labels, y_pred):
    return tf.reduce_mean(tf.cast(tf.argmax(y_pred, axis=-1) == labels, tf.float64))


def classification_error(labels, y_pred):
    return tf.reduce_mean(tf.cast(tf.argmax(y_pred, axis=-1) != labels, tf.float64))


AXES = "batch classes"

# Each row holds 1, 2, 3 and so on in some order, so it has no ties.
ranks = st.shared(inputs.decimals(AXES).map(lambda a: np.argsort(a, kind="stable") + 1.0))
often_right = inputs.mixed(inputs.labels("batch"), ranks.map(lambda a: a.argmax(axis=-1)))


# Probabilities whose largest is above one half; then those that are spread out, or nearly even.
decided = st.builds(
    lambda winner, rest: ((winner + rest) / 2).round(2),
    inputs.one_hot(AXES),
    inputs.probabilities(AXES),
)
undecided = inputs.normalized(ranks) | inputs.normalized(ranks.map(lambda a: a + 10_000))
logits = st.builds(np.add, ranks, inputs.among("batch 1", [-10.0, -2, 0, 5, -1000, 1000]))
tied = inputs.among(AXES, [1.0, 2.0])

test_a_batch = check(accuracy, labels=inputs.labels("batch"), y_pred=decided).sized(batch=(3, 6))
test_no_clear_winner = (
    test_a_batch.but(labels=often_right, y_pred=undecided)
    .sized(classes=(3, 5))
    .says(
        "Your accuracy goes wrong when no class has more than half of the probability. The highest "
        "score wins, however low it is and however narrow its lead."
    )
)
test_logits = test_a_batch.but(labels=often_right, y_pred=logits).says(
    "Your accuracy goes wrong for scores that are not probabilities. A row's highest score may be "
    "negative, or huge."
)
test_ties = test_a_batch.but(y_pred=tied).says(
    "Your accuracy goes wrong when classes share the highest score. The first of them is the "
    "choice, and only that one is compared with the label."
)
test_axes_of_size_one = test_a_batch.sized(batch=(1, 3), classes=(1, 3)).says(
    "Your accuracy goes wrong for very few samples or classes. Even a single row or column is "
    "(batch, classes), and a lone class is always the choice."
)
test_larger_sizes = (
    check(accuracy, labels=often_right, y_pred=ranks)
    .sized(batch=(17, 35), classes=(11, 12))
    .says("Your result goes wrong for larger arrays. Every sample and every class counts.")
)
test_the_error = (
    check(classification_error, labels=inputs.labels("batch"), y_pred=decided)
    .sized(batch=(3, 6))
    .says("Your classification error goes wrong on a small batch. It and the accuracy add up to 1.")
)
test_the_error_with_ties = test_the_error.but(y_pred=tied).says(
    "Your classification error goes wrong when classes share the highest score. It must judge "
    "each sample just as your accuracy does."
)
test_the_error_with_any_scores = (
    test_the_error.but(labels=often_right, y_pred=undecided | logits)
    .sized(batch=(1, 3), classes=(1, 5))
    .says(
        "Your classification error goes wrong for some scores or shapes. It and the accuracy "
        "always add up to 1."
    )
)
test_the_error_of_a_large_batch = (
    test_the_error.but(labels=often_right, y_pred=logits)
    .sized(batch=(33, 50))
    .says("Your classification error goes wrong for a large batch. Every sample counts.")
)
