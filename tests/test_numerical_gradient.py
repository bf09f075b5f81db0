import math

from hypothesis import strategies as st

from nnkata import check, inputs, tf

HINTS = [
    "Start with an array of zeros in the shape of x, and fill in one element at a time. Each "
    "takes two calls of f.",
    "Give f a whole array that differs from x in just one element. Start from a fresh copy of x "
    "each time. np.ndindex visits every position, whatever the rank.",
    "For each index in np.ndindex(x.shape), make an array of zeros with h at that index. Call f "
    "on x plus it and on x minus it, subtract, and divide by (2 * h).",
]


def total(points):
    return tf.reduce_sum(tf.reshape(points, (len(points), -1)), axis=1)


CUBIC = "lambda x: x.sum() * (x**2).sum()"
ROWS = "lambda x: np.sin(x.sum(axis=-1)).sum()"
COLUMNS = "lambda x: np.sin(x.sum(axis=0)).sum()"
KINKS = "lambda x: np.abs(x).sum()"

# The same in TensorFlow, each for a stack of points along a new first axis.
FUNCTIONS = {
    CUBIC: lambda points: total(points) * total(tf.square(points)),
    ROWS: lambda points: total(tf.sin(tf.reduce_sum(points, axis=-1))),
    COLUMNS: lambda points: total(tf.sin(tf.reduce_sum(points, axis=1))),
    KINKS: lambda points: total(tf.abs(points)),
}


def slopes(answer, f, x, h=1e-4):
    return answer.numerical_gradient(eval(f), x, h)


def reference(f, x, h=1e-4):
    count = math.prod(x.shape)
    steps = tf.reshape(tf.linalg.diag(tf.fill([count], h)), (count, *x.shape))
    above, below = tf.split(FUNCTIONS[f](tf.concat([x + steps, x - steps], axis=0)), 2)
    return tf.reshape((above - below) / (2 * h), x.shape)


# A large h shows which difference is taken. With a small one, all are near the true gradient.
large = st.sampled_from([0.25, 0.1, 0.5, 2.0])
by_shape = st.sampled_from([ROWS, COLUMNS])

test_a_vector = check(reference, slopes, f=CUBIC, x=inputs.array("features"), h=large)
test_a_matrix = (
    test_a_vector.but(x=inputs.array("rows columns"))
    .sized((2, 3))
    .says(
        "Your result goes wrong for a matrix. Each single element needs a nudge and a slope of its "
        "own, not each row."
    )
)
test_higher_ranks = (
    test_a_vector.but(x=inputs.array("... depth rows columns"))
    .sized((1, 2), extra_axes=(0, 1))
    .says(
        "Your result goes wrong above rank 2. One loop over every position serves for any number "
        "of axes, even those of size 1."
    )
)
test_functions_that_use_the_shape = (
    test_a_vector.but(f=by_shape, x=inputs.array("... columns"))
    .sized((1, 3))
    .says(
        "Your result goes wrong for a function that acts along one axis. Whatever you give to f "
        "must have exactly the shape of x."
    )
)
test_the_default_step = check(
    reference, slopes, f=CUBIC, x=inputs.decimals("features", -1, 1)
).says(
    "Your result goes wrong with a small h. The two values of f then differ only in their later "
    "digits, so round nothing and add nothing."
)
test_kinks = check(
    reference,
    slopes,
    f=KINKS,
    x=inputs.mixed(inputs.zeros("features"), inputs.magnitudes("features", 1e-5, 0.1)),
    h=st.sampled_from([1e-2, 1e-3, 1e-4, 1e-5]),
).says(
    "Your result goes wrong for a function with a sharp corner. Whatever f is like, the slope "
    "comes from just two points, exactly h to either side."
)
test_steep_slopes = test_a_vector.but(x=inputs.array("features", 10, 100, step=10), h=0.5).says(
    "Your result goes wrong for large values. The step is always h, and no slope is clipped."
)
test_a_long_vector = (
    test_a_vector.but(x=inputs.array("features", -1, 1))
    .sized((11, 17))
    .says("Your result goes wrong for a longer vector. Every element needs its slope.")
)
