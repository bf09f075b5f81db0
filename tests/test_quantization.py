import numpy as np
from hypothesis import strategies as st

from nnkata import check, inputs, tf

HINTS = [
    "Find the scales first: one for each column, from the weight that is farthest from 0, on "
    "either side. They broadcast against the rows of weights.",
    "Put 1 in place of a scale of 0 before you divide. Round first, and only then change the "
    "type. Going back, a code times its column's scale is a weight again.",
    "Take np.abs(weights).max(axis=0), divide by 127, and mend the zeros with np.where. The codes "
    "are np.round of weights / scales, then .astype(np.int8). Multiply x @ codes by scales.",
]


def quantize_int8(weights):
    largest = tf.norm(weights, ord=np.inf, axis=0)
    codes = tf.round(127 * tf.math.divide_no_nan(weights, largest))
    scales = tf.where(largest == 0, tf.ones_like(largest), largest / 127)
    return {"codes": tf.cast(codes, tf.int8), "scales": scales}


def quantized_matmul(x, codes, scales):
    return tf.matmul(x, tf.cast(codes, tf.float64) * scales)


def clear_of_halves(weights):
    """Put 0 for each weight that lies about halfway between two codes."""
    reach = np.linalg.norm(weights, np.inf, axis=0)
    unrounded = 127 * weights / np.where(reach == 0, 1, reach)
    return np.where(np.abs(unrounded % 1 - 0.5) < 0.02, 0.0, weights)


def quantizing(weights):
    return check(quantize_int8, weights=weights.map(clear_of_halves))


def columns(weights, factors):
    return st.builds(np.multiply, weights, factors)


MATRIX = "inputs outputs"

test_quantize = quantizing(
    inputs.among(MATRIX, [1.0, -3.0, 5.0, -7.0, 9.0, -0.4, 0.8, -2.2, 12.7, -12.7])
).sized((2, 3))
test_axes_of_size_one = (
    quantizing(inputs.nonzero(MATRIX))
    .sized((1, 2))
    .says(
        "quantize_int8 goes wrong on the smallest inputs. A single row or column follows the same "
        "formulas, and no axis is dropped."
    )
)
test_columns_of_zeros = quantizing(
    columns(inputs.array(MATRIX, step=1), inputs.among("outputs", [0.0, 1.0, 1.0])).map(
        lambda weights: weights + 0.0  # which turns -0 into 0
    )
).says(
    "quantize_int8 goes wrong with zeros among the weights. A column that holds nothing else gets "
    "the scale 1 and the codes 0, and the other columns are as usual."
)
test_tiny_and_huge_columns = quantizing(
    columns(inputs.decimals(MATRIX), inputs.magnitudes("outputs", 1e-15, 1e6))
).says(
    "quantize_int8 goes wrong for a column of tiny or huge weights. Only zeros are special: in "
    "any other column, the weight farthest from 0 gets 127 or -127."
)
test_a_large_layer = (
    quantizing(inputs.array(MATRIX, step=0.125))
    .sized(inputs=(33, 40), outputs=(1, 5))
    .says(
        "quantize_int8 goes wrong for long columns. The whole column shares one scale, and every "
        "weight gets the nearest code."
    )
)

test_matmul = check(
    quantized_matmul,
    x=inputs.array("batch inputs"),
    codes=inputs.among(MATRIX, [1, -2, 0, 10, -30, 50, 127, -127]),
    scales=inputs.among("outputs", [0.5, 0.1, 2.0, 0.01, 0.25]),
).sized((2, 3))
test_matmul_any_layer = (
    test_matmul.but(
        x=inputs.decimals("batch inputs", -300, 300),
        codes=inputs.among(MATRIX, range(-127, 128)),
        scales=inputs.magnitudes("outputs", 1e-6, 100, signed=False),
    )
    .sized((1, 3), inputs=(1, 9))
    .says(
        "quantized_matmul goes wrong for decimals in layers of other sizes. Neither x nor the "
        "result is rounded, and no axis is dropped."
    )
)
