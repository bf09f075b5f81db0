from hypothesis import strategies as st

from nnkata import check, inputs, tf

HINTS = [
    "Go through the list twice: once to find a single number, and once to use it.",
    "The arrays differ in shape, so sum the squares of each on its own. Add up those sums, and "
    "only then take the root. Gradients within the limit must not grow.",
    "The factor is clip_norm divided by the larger of norm and clip_norm, which is safe for zeros "
    "too. Build a new list with *, since *= would change the caller's arrays.",
]


def clip_by_global_norm(grads, clip_norm):
    clipped, _ = tf.clip_by_global_norm(grads, clip_norm)
    return clipped


def nonzero(axes):
    return inputs.among(axes, [2.0, -2.0, 3.0, -4.0, 1.0, -5.0])


def arrays(*shapes, values):
    return st.tuples(*map(values, shapes)).map(list)


def dense(values):
    return arrays("inputs outputs", "outputs", values=values)


# No element is 0, so the norm is above every limit here.
test_above_the_limit = check(
    clip_by_global_norm,
    grads=dense(nonzero),
    clip_norm=st.sampled_from([2.0, 0.5, 1.5]),
).sized((2, 3))
test_within_the_limit = test_above_the_limit.but(
    clip_norm=st.sampled_from([20.0, 17.5, 500.0])
).says(
    "Your result goes wrong when the norm is within the limit. Such gradients keep their values: "
    "clipping never makes a gradient longer."
)
test_near_the_limit = (
    test_above_the_limit.but(
        grads=arrays("2", "2", values=lambda axes: inputs.among(axes, [1.0, -1.0])),
        clip_norm=st.sampled_from([2.0, 1.5, 1.99, 2.01, 3.0]),
    )
).says(
    "Your result goes wrong when the norm is near the limit. Only the global norm decides whether "
    "to clip: not its square, one element or one array."
)
test_any_ranks = (
    test_above_the_limit.but(
        grads=st.lists(
            st.one_of(nonzero(axes) for axes in ["a", "a b", "b a c", "c a b d", "d", "1", "1 1"]),
            min_size=1,
            max_size=4,
        )
    )
    .sized((1, 2))
    .says(
        "Your result goes wrong for some lists. Any number of arrays may come, of rank 1 to 4. "
        "Every element counts alike, and each array keeps its shape."
    )
)
test_zero_gradients = test_above_the_limit.but(
    grads=dense(lambda axes: inputs.zeros(axes))
    | dense(lambda axes: inputs.zeros(axes) | inputs.among(axes, [0.0, 4.0]))
).says("Your result goes wrong when arrays are all 0. Is a norm of 0 ever divided by?")
test_tiny_and_huge_values = test_above_the_limit.but(
    grads=dense(lambda axes: inputs.magnitudes(axes, 1e-6, 1e-2))
    | dense(lambda axes: inputs.magnitudes(axes, 1e-2, 1e8)),
    clip_norm=st.sampled_from([1.0, 0.1, 1000.0]),
).says(
    "Your result goes wrong for very small or very large values. The factor has no lower bound but "
    "0, and is exactly 1 within the limit."
)
test_a_deep_network = test_above_the_limit.but(
    grads=inputs.layers("a b c d e", inputs.decimals).map(lambda pairs: list(sum(pairs, ()))),
    clip_norm=st.sampled_from([1.0, 5.0, 10.0]),
)
