"""Counting parameters: how many numbers does a network have to learn?

A dense layer has one weight for each pair of an input and an output, and one
bias for each output. Its outputs are the next layer's inputs. The input itself
is only data, and has no parameters.

For a 32 x 32 colour image, flattened to 3072 numbers:

    3072 -> 128     3072 * 128 + 128 = 393,344
     128 ->  64      128 *  64 +  64 =   8,256
      64 ->  16       64 *  16 +  16 =   1,040
      16 ->  10       16 *  10 +  10 =     170
                                       402,810

In Keras: `model.count_params()`.
"""


def param_count(layer_sizes: list[int], use_bias: bool = True) -> int:
    """Count the parameters of a stack of dense layers, exactly.

    layer_sizes: the input's size, then each layer's; leave the list unchanged.
    use_bias: whether the layers have biases.

    >>> param_count([784, 128, 64, 10])
    109386
    >>> param_count([784, 784, 784, 10])
    1238730
    >>> param_count([3, 2], use_bias=False)
    6
    """
    weights = sum(a * b for a, b in zip(layer_sizes, layer_sizes[1:], strict=False))
    biases = sum(layer_sizes[1:])
    return weights + biases if use_bias else weights
