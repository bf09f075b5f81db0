from hypothesis import strategies as st

from nnkata import check, inputs, tf

HINTS = [
    "Make a table of angles first, with a row for each token and a column for each pair. It does "
    "not depend on the numbers in x, and every head uses the same one.",
    "A column of positions times a row of speeds is that table, (time, half). The first half of "
    "the last axis holds every a, and the second every b. Work out both new halves from the old "
    "ones, and then join them.",
    "The speeds are 1 / base ** (np.arange(half) / half), and the positions start + "
    "np.arange(time)[:, None]. a is x[:, :, :half] and b is x[:, :, half:]. Join the new a and "
    "the new b with np.concatenate and axis=-1.",
]


def rotate_by_position(x, start=0, base=10000.0):
    _, time, depth = x.shape
    positions = tf.constant([[start + each] for each in range(time)], tf.float64)
    exponents = tf.constant([each / depth for each in range(0, depth, 2)], tf.float64)
    angles = positions / tf.pow(base, exponents)
    # To turn the point (a, b) is to multiply the complex number a + ib by e^(i * angle).
    points = tf.complex(*tf.split(x, 2, axis=-1))
    turned = points * tf.exp(tf.complex(tf.zeros_like(angles), angles))
    return tf.concat([tf.math.real(turned), tf.math.imag(turned)], axis=-1)


AXES = "heads time depth"
EVEN = "heads time 2*half"

# With a depth of 2 there is one pair, whose speed is 1 whatever the base.
test_a_few_tokens = check(rotate_by_position, x=inputs.array(AXES, step=1)).sized(
    heads=(1, 2), time=(2, 3), depth=4
)
test_a_later_start = test_a_few_tokens.but(start=st.integers(1, 9)).says(
    "Your result goes wrong when start is not 0. The first row stands at position start, and "
    "each later row one further, in every head."
)
test_another_base = (
    test_a_later_start.but(base=st.sampled_from([100.0, 10.0, 1e5, 1e6]))
    .sized(time=(1, 2), depth=6)
    .says(
        "Your result goes wrong with three pairs and another base. Each pair's speed comes from "
        "the base that is given, its own number, and the number of pairs."
    )
)
test_any_shape = (
    check(rotate_by_position, x=inputs.decimals(EVEN), start=st.integers(0, 3))
    .sized((1, 3), half=(1, 2))
    .says(
        "Your result goes wrong for some shapes of decimals. There may be one head, one token or "
        "one pair. No axis is dropped, and nothing is rounded."
    )
)
test_far_into_a_text = (
    check(
        rotate_by_position,
        x=inputs.magnitudes(AXES, 0.01, 1000),
        start=st.sampled_from([300, 1023, 2500, 4096, 8191, 9998]),
        base=st.sampled_from([1e4, 1e5]),
    )
    .sized(heads=1, time=(1, 3), depth=6)
    .says(
        "Your result goes wrong far into a text. Positions go up to 10,000, where even a slightly "
        "rounded speed spoils the angle. Nothing is clipped."
    )
)
test_many_pairs = (
    check(rotate_by_position, x=inputs.nonzero(EVEN), start=st.integers(1, 99))
    .sized(1, half=(4, 32))
    .says("Your result goes wrong for a larger depth. Every pair turns, each at its own speed.")
)
test_many_tokens = (
    check(rotate_by_position, x=inputs.among(AXES, [1.0, 0.0, -1.0]))
    .sized(heads=1, time=(33, 70), depth=2)
    .says("Your result goes wrong for many tokens. Each stands one further than the one before.")
)
