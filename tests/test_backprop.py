from functools import partial

from hypothesis import strategies as st

from nnkata import check, inputs, tf

HINTS = [
    "Write the forward pass first, and get the loss right. As you go, keep a list of what each "
    "dense layer was given.",
    "softmax_cross_entropy gives the gradient for the logits. Take it through the layers from "
    "last to first: each dense step yields that layer's pair, and a gradient to hand on.",
    "For each layer, last to first, call dense_backward with its saved input, its weights and the "
    "gradient so far. Unless it is the first layer, put the grad_x that comes back through "
    "relu_backward, with that same saved input. At the end, reverse your list of pairs.",
]


def backprop(x, labels, layers):
    with tf.GradientTape() as tape:
        tape.watch(layers)
        for weights, bias in layers[:-1]:
            x = tf.nn.relu(tf.nn.bias_add(tf.matmul(x, weights), bias))
        weights, bias = layers[-1]
        logits = tf.nn.bias_add(tf.matmul(x, weights), bias)
        loss = tf.reduce_mean(tf.nn.sparse_softmax_cross_entropy_with_logits(labels, logits))
    return {"loss": loss, "grads": tape.gradient(loss, layers)}


# Every value is a short binary fraction, so the forward pass is exact in any order of arithmetic,
# and rounding never decides on which side of ReLU's kink a unit falls.
halves = partial(inputs.array, low=-1.5, high=1.5)
fine = partial(inputs.array, low=-1, high=1, step=2**-10)
whole = partial(inputs.array, low=-1, high=1, step=1)


def off_the_kink(axes):
    """Weights in halves and biases in odd quarters: whole-number inputs never sum to 0."""
    return halves(axes) if " " in axes else inputs.among(axes, [0.25, -0.25, 0.75, -0.75])


def network(axes, values, x):
    return check(
        backprop,
        x=x("batch inputs"),
        labels=inputs.labels("batch"),
        layers=inputs.layers(axes, values),
    )


ONE, TWO, THREE = "inputs classes", "inputs hidden classes", "inputs hidden second classes"
DEEP = st.sampled_from([THREE, "inputs hidden hidden hidden classes"])
small = partial(inputs.array, low=-2, high=2, step=1)

test_two_layers = network(TWO, off_the_kink, small).sized((2, 3))
test_one_layer = network(ONE, halves, small).says(
    "Your result goes wrong with a single layer. It is both first and last, so there is no ReLU, "
    "and its input is x as given."
)
test_units_at_zero = (
    network(TWO, whole, whole)
    .sized((2, 3))
    .says(
        "Your result goes wrong with exact zeros among the weights, biases and hidden sums. ReLU "
        "passes a gradient back only where its input was above 0."
    )
)
test_deeper_networks = (
    network(DEEP, fine, fine)
    .sized((2, 3), hidden=(3, 4))
    .says(
        "Your result goes wrong for deeper networks. Every hidden layer has a ReLU, both ways, and "
        "each backward step needs its own layer's input and weights."
    )
)
test_axes_of_size_one = (
    network(TWO, off_the_kink, small)
    .sized((1, 2))
    .says(
        "Your result goes wrong with a single sample, input, unit or class. An axis of size 1 must "
        "be kept like any other."
    )
)
test_a_large_batch = (
    network(TWO, fine, halves)
    .sized(2, batch=(33, 40), classes=(2, 11))
    .says(
        "Your result goes wrong for a larger batch with more classes. Every sample counts equally, "
        "and the last layer alone says how many classes there are."
    )
)
test_huge_logits = (
    network(TWO, partial(inputs.array, low=-9, high=9), partial(inputs.array, low=-12, high=12))
    .sized((2, 3))
    .says(
        "Your result goes wrong for large activations and logits. Nothing is clipped, neither a "
        "probability nor a gradient, and softmax_cross_entropy is meant to cope with such logits."
    )
)
