from functools import partial

from hypothesis import strategies as st

from nnkata import check, inputs, tf

HINTS = [
    "Keep one variable for the batch as it travels through the network, and let each layer "
    "replace it. The three functions that you need are already imported.",
    "The last layer is the odd one out, so loop over all the others and treat it afterwards. "
    "predict needs no loop: ask where each row of probabilities is largest.",
    "For each weights, bias in layers[:-1], apply dense_forward and then relu. Apply dense_forward "
    "with layers[-1], then softmax. In predict, take np.argmax of that with axis=-1.",
]


def logits(x, layers):
    for weights, bias in layers[:-1]:
        x = tf.nn.relu(tf.matmul(x, weights) + bias)
    weights, bias = layers[-1]
    return tf.matmul(x, weights) + bias


def network_forward(x, layers):
    return tf.nn.softmax(logits(x, layers))


def predict(x, layers):
    # Softmax keeps the order of the logits, and its rounding could break an exact tie.
    return tf.argmax(logits(x, layers), axis=-1)


def depths(*hidden_layers):
    return st.sampled_from([f"inputs {'hidden ' * count}classes" for count in hidden_layers])


halves = partial(inputs.array, low=-1.5, high=1.5)
decimals = partial(inputs.decimals, low=-1, high=1)

test_two_layers = check(
    network_forward,
    x=inputs.array("batch inputs", -2, 2, step=1),
    layers=inputs.layers("inputs hidden classes", halves),
).sized((2, 3))
test_one_layer = test_two_layers.but(layers=inputs.layers("inputs classes", halves)).says(
    "Your result goes wrong with a single layer. That one is also the last, so softmax follows it "
    "and there is no ReLU."
)
test_deep_networks = test_two_layers.but(layers=inputs.layers(depths(2, 3, 5), halves)).says(
    "Your result goes wrong with more than two layers. Each reads the previous one's output, and "
    "ReLU follows all but the last, even where sizes are equal."
)
test_axes_of_size_one = (
    check(
        network_forward,
        x=inputs.decimals("batch inputs"),
        layers=inputs.layers("inputs first second classes", decimals),
    )
    .sized((1, 3))
    .says(
        "Your result goes wrong for decimals in narrow layers. Nothing is rounded, and a single "
        "sample, unit or class is no special case."
    )
)
test_huge_logits = test_two_layers.but(x=inputs.array("batch inputs", -450, 450, step=50)).says(
    "Your result goes wrong for large inputs. Nothing is rescaled or clipped, and softmax is meant "
    "to cope with huge logits."
)
test_a_large_batch = test_two_layers.sized(2, batch=(33, 40)).says(
    "Your result goes wrong for a large batch. Every sample gets a row of probabilities."
)

# These inputs are all short binary fractions. The logits are then exact in any order of
# arithmetic, so rounding never decides which class wins.
test_predict = check(
    predict,
    x=inputs.array("batch inputs"),
    layers=inputs.layers("inputs hidden classes", partial(inputs.array, step=0.25)),
).sized((2, 3), batch=(3, 5), classes=(3, 4))
test_predict_with_ties = test_predict.but(
    x=inputs.among("batch inputs", [0.0, 1.0]),
    layers=inputs.layers(depths(0, 1), partial(inputs.among, values=[0.0, 1.0])),
).says(
    "predict goes wrong on networks of one or two layers whose classes often tie. Of those that "
    "share the highest probability, the first wins."
)
test_predict_close_calls = test_predict.but(
    layers=inputs.layers(
        "inputs classes", partial(inputs.array, low=-(2**-9), high=2**-9, step=2**-12)
    )
).says(
    "predict goes wrong when the probabilities are nearly equal. The highest wins, however small "
    "its lead."
)
test_predict_any_network = (
    test_predict.but(
        x=inputs.array("batch inputs", -60, 60, step=5),
        layers=inputs.layers(depths(0, 1, 2), halves),
    )
    .sized(batch=(1, 2), classes=(1, 3))
    .says(
        "predict goes wrong on some networks. Whatever the depth, the inputs and the number of "
        "samples or classes, it picks from what network_forward gives."
    )
)
