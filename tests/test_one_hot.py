from nnkata import check, inputs, tf

HINTS = [
    "Nearly all of the result is 0. Start from an array of zeros in the right shape.",
    "Row i needs a single 1, and the label of sample i is the number of its column. A loop over "
    "the rows will do.",
    "Make np.zeros((len(labels), num_classes)). Index it with two arrays at once, the row "
    "numbers from np.arange and the labels, and set those elements to 1.",
]


def one_hot(labels, num_classes):
    return tf.one_hot(labels, num_classes, dtype=tf.float64)


any_labels = check(
    one_hot, labels=inputs.labels("batch"), num_classes=inputs.size("classes")
).floats()

test_a_batch = any_labels.sized(batch=(3, 6), classes=(3, 5))
test_missing_classes = (
    any_labels.but(labels=inputs.among("batch", [1, 3, 4]))
    .sized(classes=(6, 10))
    .says(
        "Your result goes wrong when many classes do not occur in the batch. Each class has its "
        "column all the same, and num_classes says how many there are."
    )
)
test_one_label = any_labels.sized(batch=1, classes=(2, 12)).says(
    "Your result goes wrong for a batch of one. It is still a batch: one row."
)
test_one_or_two_classes = any_labels.sized(batch=(1, 6), classes=(1, 2)).says(
    "Your result goes wrong with only one or two classes. These are no special case: each class "
    "has a column."
)
test_a_large_batch = any_labels.sized(batch=(33, 70), classes=(3, 10)).says(
    "Your result goes wrong for a large batch. Every label gets a row, in the order given."
)
test_many_classes = any_labels.sized(classes=(300, 400)).says(
    "Your result goes wrong with hundreds of classes. A label may be any number below num_classes."
)
