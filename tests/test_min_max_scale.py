from hypothesis import strategies as st

from nnkata import check, inputs, tf

HINTS = [
    "Try one number first. 15 lies a quarter of the way from 10 to 30: how did you work that out?",
    "Subtract so that low becomes 0. Then divide by the width of the range, so that high becomes "
    "1. The same arithmetic works on a whole array.",
    "Return x - low divided by high - low, with brackets around each.",
]


def min_max_scale(x, low, high):
    x, low, high = (tf.cast(value, tf.float64) for value in (x, low, high))
    return tf.divide(x - low, high - low)


test_a_batch = check(
    min_max_scale,
    x=inputs.array("batch features", 4, 8, step=1),
    low=st.sampled_from([2.0, 4.0, 3.0]),
    high=st.sampled_from([12.0, 8.0, 14.0]),
)
test_pixels = check(
    min_max_scale,
    x=inputs.among("batch height width", [0, 255, 51, 102, 1, 17, 128, 200, 254]),
    low=0,
    high=255,
).says(
    "Your result goes wrong for images of whole numbers from 0 to 255. The result holds fractions, "
    "in the shape of x."
)
test_outside_the_range = test_a_batch.but(x=inputs.array("batch features", -10, 30, step=1)).says(
    "Your result goes wrong for values below low or above high. The same formula holds for them, "
    "and takes them below 0 or above 1."
)
test_negative_ranges = check(
    min_max_scale,
    x=inputs.decimals("batch features", -8, 4),
    low=st.sampled_from([-4.0, -8.0, -2.5]),
    high=st.sampled_from([4.0, 0.0, -2.0, 1.0]),
).says(
    "Your result goes wrong for decimals with a negative low. One formula serves every range, with "
    "no rounding."
)
test_any_shape = (
    test_a_batch.but(x=inputs.array("... features", 0, 16))
    .sized((1, 3), extra_axes=(0, 3))
    .says(
        "Your result goes wrong for some shapes. Each element is scaled on its own, however many "
        "axes x has and however short they are."
    )
)
test_a_narrow_range = check(
    min_max_scale,
    x=inputs.magnitudes("features", 1e-9, 1e-5),
    low=st.sampled_from([0.0, -1e-8, -2e-6]),
    high=st.sampled_from([1e-8, 5e-7, 1e-5]),
).says(
    "Your result goes wrong for a very narrow range. high is always above low, so the division "
    "needs no guard against 0."
)
test_many_large_values = (
    check(min_max_scale, x=inputs.magnitudes("features", 1, 1e6), low=-1000, high=65_535)
    .sized((33, 70))
    .says(
        "Your result goes wrong for a long array of large values. The same formula holds for every "
        "element."
    )
)
