import numpy as np
from hypothesis import strategies as st

from nnkata import check, inputs, tf

HINTS = [
    "Work out one loss for each row first. Only then average over the batch.",
    "Clip the predictions, take their logarithm, and weight each by its label. A row's loss is "
    "minus the sum of those.",
    "np.clip takes the array and both bounds. Multiply its np.log by y_true, sum with axis=-1, "
    "negate, and take the mean.",
]


def cross_entropy(y_true, y_pred):
    return tf.reduce_mean(tf.keras.losses.categorical_crossentropy(y_true, y_pred))


AXES = "batch classes"
truth = st.shared(inputs.one_hot(AXES), key="truth")


def confident(doubts, winners=None):
    return inputs.confident(inputs.one_hot(AXES) if winners is None else winners, doubts)


any_labels = inputs.one_hot(AXES) | inputs.probabilities(AXES)
uneven = inputs.normalized(inputs.decimals(AXES, 0.01, 1))

test_one_hot_labels = check(
    cross_entropy, y_true=inputs.one_hot(AXES), y_pred=inputs.probabilities(AXES)
)
test_good_predictions = test_one_hot_labels.but(
    y_true=truth, y_pred=confident(inputs.magnitudes(AXES, 1e-4, 1e-2, signed=False), truth)
).says(
    "Your result goes wrong for very good predictions. Their loss is small but not 0, so round "
    "nothing, and change no prediction that lies within the clip's bounds."
)
test_soft_labels = test_one_hot_labels.but(y_true=inputs.probabilities(AXES)).says(
    "Your result goes wrong for soft labels. Every class adds its own term: its label times the "
    "logarithm of its prediction."
)
test_a_batch_of_one = (
    test_one_hot_labels.but(y_true=any_labels, y_pred=uneven)
    .sized(batch=1)
    .says(
        "Your result goes wrong for a batch of one. Its loss is that one row's sum over the "
        "classes, divided by 1."
    )
)
test_axes_of_size_one = test_a_batch_of_one.sized(batch=(1, 40), classes=(1, 2))
test_predictions_of_zero = (
    test_a_batch_of_one.but(y_pred=inputs.one_hot(AXES))
    .sized(batch=(1, 3))
    .says(
        "Your result goes wrong for predictions of exactly 0 or 1. Clip only the predictions, to "
        "between 1e-7 and 1 - 1e-7, before the logarithm."
    )
)
test_tiny_predictions = test_predictions_of_zero.but(
    y_pred=confident(inputs.magnitudes(AXES, 1e-10, 1e-4, signed=False))
).says(
    "Your result goes wrong for a tiny prediction. Clipping raises whatever is below 1e-7 to 1e-7, "
    "and leaves all that is above it exactly as it is."
)
test_many_classes = test_one_hot_labels.but(y_true=truth, y_pred=truth | uneven).sized(
    batch=(1, 2), classes=(30, 60)
)
test_faint_labels = test_one_hot_labels.but(
    y_true=confident(inputs.magnitudes(AXES, 1e-5, 1e-2, signed=False))
)
test_hard_and_soft_labels_together = test_one_hot_labels.but(
    y_true=st.builds(
        np.where, inputs.among("batch 1", [0, 1]), inputs.one_hot(AXES), inputs.probabilities(AXES)
    )
).says(
    "Your result goes wrong when one-hot and soft labels share a batch. The same formula serves "
    "every row."
)
test_a_large_batch_of_bad_predictions = (
    test_one_hot_labels.but(y_pred=inputs.one_hot(AXES))
    .sized(batch=(90, 100), classes=3)
    .says(
        "Your result goes wrong for a large batch of bad predictions. A product of many small "
        "probabilities rounds to 0, so take each logarithm first, and add those."
    )
)
