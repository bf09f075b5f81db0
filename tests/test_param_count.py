from itertools import pairwise

from hypothesis import strategies as st

from nnkata import check, inputs, tf

HINTS = [
    "Each two neighbours in the list make one layer: the first is its inputs, the second its "
    "outputs.",
    "Add up inputs times outputs over all the layers. If there are biases, add one for each "
    "output of each layer.",
    "zip the list with itself from the second entry on, and sum the products. The biases are the "
    "sum of every size but the first.",
]


def param_count(layer_sizes, use_bias=True):
    """Count as Keras does, from the shapes of the weights, but without allocating them."""
    kernels = list(pairwise(layer_sizes))
    biases = [[units] for _, units in kernels if use_bias]
    return sum(tf.TensorShape(shape).num_elements() for shape in kernels + biases)


def sizes(choices):
    return inputs.among("layers", choices).map(lambda array: array.tolist())


test_a_network = check(param_count, layer_sizes=sizes(range(2, 10))).sized((3, 5))
test_one_layer = test_a_network.sized(2).says(
    "Your count goes wrong for a list of just two sizes. That is one layer."
)
test_without_biases = (
    test_a_network.but(use_bias=False)
    .sized((2, 5))
    .says(
        "Your count goes wrong when use_bias is False. Then no layer has biases, and only the "
        "weights count."
    )
)
test_repeated_sizes = check(
    param_count, layer_sizes=sizes([1, 2, 5]), use_bias=st.booleans()
).sized((2, 14))
test_billions_of_parameters = (
    test_repeated_sizes.but(layer_sizes=sizes([10, 128, 784, 3072, 50_257, 100_003, 1_000_003]))
    .sized((2, 6))
    .says(
        "Your count goes wrong for a large network. Python's own integers stay exact at any size; "
        "32-bit numbers do not."
    )
)
