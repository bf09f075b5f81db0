"""Counting parameters: how many numbers does a network have to learn?

The line had two parameters, m and c. In a dense layer, each neuron has one
weight for each input, and one bias. The layer's size is its number of neurons,
which is its number of outputs, and those are the next layer's inputs.
Activations have no parameters, and nor has the input, which is only data.

For a 32 x 32 colour image, flattened to 3072 numbers, and four layers, the
sizes might be [3072, 128, 64, 16, 10]:

    3072 -> 128     3072 * 128 + 128 = 393,344
     128 ->  64      128 *  64 +  64 =   8,256
      64 ->  16       64 *  16 +  16 =   1,040
      16 ->  10       16 *  10 +  10 =     170
                               total   402,810

Tools: plain Python, whose integers stay exact at any size. A loop will do, or
zip, which pairs up two lists: zip([1, 2, 3], [7, 8]) gives (1, 7) and (2, 8).

In Keras: `model.count_params()`.
"""


def param_count(layer_sizes: list[int], use_bias: bool = True) -> int:
    """Count the parameters of a chain of dense layers, exactly.

    layer_sizes: the input's size, then the size of each of one or more layers.
        Leave the list unchanged.
    use_bias: if False, no layer has biases, and only the weights count.

    >>> int(param_count([784, 128, 64, 10]))
    109386
    >>> int(param_count([784, 784, 784, 10]))
    1238730
    >>> int(param_count([3, 2], use_bias=False))
    6
    """
    raise NotImplementedError
