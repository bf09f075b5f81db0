"""A model summary: the shape and parameters of each layer, and their memory.

A summary shows at a glance whether a model is what you meant. Any step of the
model counts as a layer, and gets a row: (type, output shape, parameters). The
input itself gets none. Our models have these types of layer, in this order:

    "Normalization"  only if asked for. It keeps the shape. It stores a mean and
                     a variance for each feature (the input's last axis), and
                     one counter. These are measured from the data, and training
                     leaves them alone: they are non-trainable parameters.
    "Flatten"        only if a sample has more than one axis. No parameters.
    "Dense"          one for each entry of units, with that many neurons. Its
                     weights and biases are learned: they are trainable.

Each output shape starts with None, which stands for a batch of any size. Each
parameter takes 4 bytes of memory, except the counter, which takes 8.

For 32 x 32 colour images, normalized, and units of 128, 64, 16 and 10:

    Normalization  (None, 32, 32, 3)        7
    Flatten        (None, 3072)             0
    Dense          (None, 128)        393,344
    Dense          (None, 64)           8,256      trainable      402,810
    Dense          (None, 16)           1,040      non-trainable        7
    Dense          (None, 10)             170      bytes        1,611,272

Tools: your param_count, and plain Python. math.prod((2, 3, 4)) multiplies, and
gives 24. + joins tuples: (1,) + (2, 3) is (1, 2, 3).

In Keras: `model.summary()`.
"""

import math

from param_count import param_count

Row = tuple[str, tuple[int | None, ...], int]  # given: a layer's type, output shape and parameters


def model_summary(
    input_shape: tuple[int, ...], units: list[int], normalization: bool = False
) -> tuple[list[Row], int, int, int]:
    """Return (table, trainable, non_trainable, total_bytes), with exact counts.

    input_shape: the shape of one sample, 1 to 4 axes. Any size may be 1.
    units: each dense layer's size, at least one; leave the list unchanged.

    The table is a list of rows. In this example it is
    [("Normalization", (None, 8), 17), ("Dense", (None, 1), 9)].

    >>> table, *counts = model_summary((8,), [1], normalization=True)
    >>> [int(count) for count in counts]
    [9, 17, 108]
    """
    raise NotImplementedError
