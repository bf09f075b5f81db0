from hypothesis import strategies as st

from nnkata import check, inputs, tf

HINTS = [
    "Walk through the model as a sample would, and add a row (type, output shape, parameters) to "
    "a list for each layer that it meets. Start with the dense layers: their shape is a pair, None "
    "and the number of outputs.",
    "The first dense layer has as many inputs as a sample has numbers, which math.prod gives you. "
    "Your param_count can count one layer, from a list of two sizes, as well as all of them.",
    "(None, *input_shape) puts None in front of a shape. Normalization has 2 * input_shape[-1] + 1 "
    "parameters. Count 4 bytes for every parameter, and 4 more if there is a counter.",
]


def model_summary(input_shape, units, normalization=False):
    """Count as Keras does, from the shapes and types of the weights, but without making them."""
    table, learned, measured = [], [], []
    shape = tf.TensorShape(input_shape)

    def count(weights):
        return sum(weight.shape.num_elements() for weight in weights)

    if normalization:
        per_feature = tf.TensorSpec(shape[-1:], tf.float32)
        measured = [per_feature, per_feature, tf.TensorSpec([], tf.int64)]
        table.append(("Normalization", (None, *shape), count(measured)))
    if shape.rank > 1:
        shape = tf.TensorShape([shape.num_elements()])
        table.append(("Flatten", (None, *shape), 0))
    for outputs in units:
        weights = [tf.TensorSpec(each, tf.float32) for each in ([*shape, outputs], [outputs])]
        shape = tf.TensorShape([outputs])
        table.append(("Dense", (None, *shape), count(weights)))
        learned += weights
    return {
        "table": table,
        "trainable": count(learned),
        "non_trainable": count(measured),
        "total_bytes": sum(count([weight]) * weight.dtype.size for weight in learned + measured),
    }


def shapes(choices):
    return inputs.among("rank", choices).map(lambda array: tuple(array.tolist()))


def widths(choices):
    return inputs.among("layers", choices).map(lambda array: array.tolist())


test_dense_layers = check(
    model_summary, input_shape=shapes(range(2, 10)), units=widths(range(2, 10))
).sized(rank=1, layers=(2, 3))
test_images = test_dense_layers.sized(rank=(2, 3), layers=(1, 2)).says(
    "Your summary goes wrong for samples with several axes. Flatten comes first, with no "
    "parameters, and hands all of a sample's numbers to the first dense layer."
)
test_normalization = (
    test_dense_layers.but(normalization=True)
    .sized(layers=(1, 2))
    .says(
        "Your summary goes wrong for models with Normalization. It holds two numbers for each "
        "feature and a counter of 8 bytes, and none of them is trainable."
    )
)
test_normalized_images = test_normalization.sized(rank=(2, 3)).says(
    "Your summary goes wrong for Normalization on images. It comes before Flatten and keeps the "
    "shape, and its features are the last axis alone."
)
test_sizes_of_one = (
    check(
        model_summary,
        input_shape=shapes([1, 1, 3]),
        units=widths([1, 3]),
        normalization=st.booleans(),
    )
    .sized(rank=(1, 4), layers=(1, 3))
    .says(
        "Your summary goes wrong with four axes, or sizes that repeat or are 1. Only the rank "
        "decides on Flatten, and every entry of units is a layer."
    )
)
test_large_models = (
    test_sizes_of_one.but(
        input_shape=shapes([3, 28, 32, 225]), units=widths([10, 64, 128, 784, 50_257, 100_003])
    )
    .sized(rank=(1, 3), layers=(1, 7))
    .says(
        "Your summary goes wrong for a large or deep model. Python's own integers stay exact at "
        "any size; 32-bit numbers do not."
    )
)
