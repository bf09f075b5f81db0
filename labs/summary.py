"""Print Keras's table for any network, and draw its layers.

Most of a dense network's parameters lie between its widest layers. For
pictures, that usually means the very first weights.

Things to try:

    kata lab summary --sizes 784,784,784,10
    kata lab summary --sizes 8,1 --normalize
    kata lab summary --sizes 3072,128,64,16,10 --input 32,32,3
    kata lab summary --input 32,32,3           these pictures do not fit
"""

import math
from itertools import pairwise

import click

from labs.common import diagram, options, plots, summary_table
from model_summary import model_summary
from nnkata.errors import KataError
from param_count import param_count


def check_fit(shape: tuple[int, ...], sizes: list[int]) -> None:
    """The first layer has one row of weights for each input, so no other width can go in."""
    if len(sizes) < 2:
        raise KataError("--sizes needs the input's width and at least one layer, as in 784,10.")
    if len(shape) > 4:
        raise KataError("--input takes the shape of one sample: at most 4 axes, as in 32,32,3.")
    width = math.prod(shape)
    if width != sizes[0]:
        raise KataError(
            f"An input of shape {shape} has {width:,} numbers, but the first layer\n"
            f"takes {sizes[0]:,}: its weights are ({sizes[0]}, {sizes[1]}), a row for each input.\n"
            f"To fit this input, give --sizes {','.join(map(str, [width, *sizes[1:]]))}"
        )


@options.lab("summary")
@options.numbers("--sizes", "784,128,64,10", 1, 10**8, "The input's width, then each layer's.")
@options.numbers(
    "--input", None, 1, 10**8, "The shape of one sample, as in 28,28; by default flat."
)
@click.option("--normalize", is_flag=True, help="Begin with a Normalization layer.")
def main(sizes: list[int], input: list[int] | None, normalize: bool) -> None:
    """Summarize a stack of dense layers, as Keras's model.summary() does."""
    shape, units = tuple(input or sizes[:1]), sizes[1:]
    check_fit(shape, sizes)

    rows, trainable, non_trainable, size = model_summary(shape, units, normalize)
    *_, trainable_size = model_summary(shape, units, False)  # all that is left is trainable
    print(summary_table.table(rows))
    print(summary_table.total("Total", trainable + non_trainable, size))
    print(summary_table.total("Trainable", trainable, trainable_size))
    print(summary_table.total("Non-trainable", non_trainable, size - trainable_size))
    print("\nNone stands for a batch of any size.\n")

    counts = [param_count(list(pair)) for pair in pairwise(sizes)]
    title = f"Dense layers with {int(trainable):,} trainable parameters"
    plots.save(diagram.layers(title, sizes, counts), "summary")


if __name__ == "__main__":
    main()
