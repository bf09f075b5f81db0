from nnkata import check, inputs, tf

HINTS = [
    "Work out one loss for each element, with the whole formula. Only then average.",
    "Clip the predictions first, at both ends, and use the clipped ones in both logarithms. Keep "
    "both terms for every element, since a label may lie between 0 and 1.",
    "Get p from np.clip. Add y_true * np.log(p) to the same product with 1 - y_true and 1 - p, "
    "take np.mean with no axis, and negate it.",
]


def binary_cross_entropy(y_true, y_pred):
    return tf.reduce_mean(tf.keras.losses.binary_crossentropy(y_true, y_pred))


AXES = "batch outputs"
ANY = "batch ..."


def yes_or_no(axes):
    return inputs.among(axes, [0.0, 1.0])


def tenths(axes):
    return inputs.array(axes, 0.1, 0.9, step=0.1)


tiny = inputs.magnitudes(AXES, 1e-10, 1e-3, signed=False)
nearly_certain = inputs.mixed(tiny, tiny.map(lambda doubt: 1 - doubt))

test_a_batch = check(binary_cross_entropy, y_true=yes_or_no(AXES), y_pred=tenths(AXES))
test_soft_labels = test_a_batch.but(y_true=inputs.array(AXES, 0, 1, step=0.1)).says(
    "Your result goes wrong for labels between 0 and 1. A soft label keeps both terms, each with "
    "its own weight."
)
test_any_shape = (
    check(binary_cross_entropy, y_true=yes_or_no(ANY), y_pred=tenths(ANY))
    .sized((1, 3))
    .says(
        "Your result goes wrong for some shapes. Whatever the rank, even with axes of size 1, pair "
        "each label with its own prediction and average over them all."
    )
)
test_a_large_batch = (
    check(
        binary_cross_entropy,
        y_true=inputs.decimals("batch", 0, 1),
        y_pred=inputs.decimals("batch", 0.01, 0.99),
    )
    .sized((33, 50))
    .says(
        "Your result goes wrong for a long vector with many digits. Every element counts, just as "
        "it is given."
    )
)
test_predictions_of_zero_and_one = test_a_batch.but(y_pred=yes_or_no(AXES)).says(
    "Your result goes wrong for predictions of exactly 0 or 1. Clip only the predictions, to "
    "between 1e-7 and 1 - 1e-7, before both logarithms."
)
test_nearly_certain_predictions = test_a_batch.but(y_pred=nearly_certain).says(
    "Your result goes wrong for predictions very close to 0 or 1. Clipping moves whatever is "
    "outside the range to its edge, and leaves the rest unchanged."
)
test_faint_labels = test_a_batch.but(y_true=nearly_certain, y_pred=yes_or_no(AXES)).says(
    "Your result goes wrong for labels very close to 0 or 1. Even a faint label keeps its term."
)
