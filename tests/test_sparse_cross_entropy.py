from nnkata import check, inputs, tf

HINTS = [
    "You have written both halves already. What must happen to the labels before cross_entropy "
    "can take them?",
    "one_hot needs the number of classes. The labels cannot tell you, since a batch may miss the "
    "last class, but the predictions can.",
    "The number of classes is y_pred.shape[1]. Give it and the labels to one_hot, and give the "
    "result and y_pred to cross_entropy.",
]


def sparse_cross_entropy(labels, y_pred):
    # Keras's sparse loss rescales each row after clipping it. The categorical one does not.
    y_true = tf.one_hot(labels, y_pred.shape[-1], dtype=tf.float64)
    return tf.reduce_mean(tf.keras.losses.categorical_crossentropy(y_true, y_pred))


AXES = "batch classes"


uneven = inputs.normalized(inputs.decimals(AXES, 0.01, 1))
doubts = inputs.magnitudes(AXES, 1e-10, 1e-4, signed=False)

test_a_batch = check(
    sparse_cross_entropy, labels=inputs.labels("batch"), y_pred=inputs.probabilities(AXES)
)
test_axes_of_size_one = (
    test_a_batch.but(y_pred=uneven)
    .sized(batch=(1, 2), classes=(1, 3))
    .says(
        "Your result goes wrong for very few samples or classes, with predictions of many digits. "
        "Even a single row or column is (batch, classes), and nothing is rounded."
    )
)
test_many_classes = test_axes_of_size_one.sized(batch=(1, 2), classes=(30, 60)).says(
    "Your result goes wrong with many classes. The width of y_pred says how many there are."
)
test_a_large_batch = test_a_batch.sized(batch=(33, 70)).says(
    "Your result goes wrong for a large batch. Every sample counts once, however many share its "
    "label."
)
test_predictions_of_zero = test_a_batch.but(y_pred=inputs.one_hot(AXES)).says(
    "Your result goes wrong for predictions of exactly 0 or 1. Every such sample counts, clipped "
    "to between 1e-7 and 1 - 1e-7 before the logarithm."
)
test_tiny_predictions = test_a_batch.but(
    y_pred=inputs.confident(inputs.one_hot(AXES), doubts)
).says(
    "Your result goes wrong for a tiny prediction. Clipping raises whatever is below 1e-7 to 1e-7, "
    "and leaves all that is above it exactly as it is."
)
test_many_confident_misses = test_predictions_of_zero.sized(batch=(90, 110), classes=3).says(
    "Your result goes wrong for many predictions of 0. Each sample needs its own logarithm: a "
    "product of many tiny probabilities is too small for a float."
)
