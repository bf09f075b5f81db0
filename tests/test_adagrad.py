from hypothesis import strategies as st

from nnkata import check, inputs, tf

HINTS = [
    "Follow the lesson's two lines in order. Each element has a total of its own, so nothing is "
    "summed across the array.",
    "Add this gradient's square to the accumulator first. The step divides by the root of that new "
    "total, with epsilon under the root, but the total that you return has no epsilon in it.",
    "Name the new total: accumulator + grad**2. Divide learning_rate * grad by np.sqrt of that "
    "plus epsilon, and subtract. Avoid += and -=, which would change the caller's arrays.",
]


def adagrad_update(param, grad, accumulator, learning_rate=0.001, epsilon=1e-7):
    # TensorFlow's own Adagrad ops have no epsilon, or add it after the root. Keras has it inside.
    total = tf.add(accumulator, tf.square(grad))
    step = learning_rate * grad * tf.math.rsqrt(total + epsilon)
    return {"param": param - step, "accumulator": total}


ANY = "... outputs"
SHAPE = inputs.pick((1,), (3, 1), (40,), (1, 3), (1, 1), (6, 6))
nonzero = inputs.nonzero(ANY)
zeros = inputs.zeros(ANY)
tiny = inputs.magnitudes(ANY, 1e-7, 1e-2)
huge = inputs.magnitudes(ANY, 1, 1e4)

test_a_step = check(
    adagrad_update,
    param=inputs.array(ANY, -1, 1),
    grad=nonzero,
    accumulator=inputs.array(ANY, 0.5, 3),
    learning_rate=st.sampled_from([0.5, 0.1, 2.0]),
).sized((2, 3), extra_axes=(0, 1))
test_a_large_epsilon = test_a_step.but(epsilon=st.sampled_from([0.1, 1.0, 0.01])).says(
    "Your result goes wrong with a large epsilon. It is added once, under the square root, and "
    "kept out of the accumulator."
)
test_the_defaults = (
    check(adagrad_update, param=zeros, grad=nonzero, accumulator=inputs.among(ANY, [0.1]))
    .sized((2, 3), extra_axes=(0, 1))
    .says(
        "Your result goes wrong on a first step as Keras takes it: with the default learning rate "
        "of 0.001, and an accumulator that arrives filled with 0.1."
    )
)
test_any_shape = check(
    adagrad_update,
    param=inputs.decimals(SHAPE),
    grad=inputs.decimals(SHAPE),
    accumulator=inputs.decimals(SHAPE, 0.1, 3),
    learning_rate=st.sampled_from([1.0, 0.01, 10.0, 0.0]),
)
test_zeros = test_a_step.but(
    grad=zeros | inputs.among(ANY, [0.0, 1.0, -2.0]),
    accumulator=zeros | inputs.among(ANY, [0.0, 1.0]),
).says(
    "Your result goes wrong when there are zeros in the gradient or the accumulator. Neither is a "
    "special case: epsilon alone keeps 0 from being divided by 0."
)
test_tiny_gradients = test_a_step.but(
    param=zeros, grad=tiny, accumulator=zeros | tiny.map(lambda array: array**2)
).says(
    "Your result goes wrong for tiny gradients. There epsilon, 1e-7 by default, decides the step: "
    "add it once, under the root, with no other guard against 0."
)
test_huge_values = test_a_step.but(
    param=inputs.array(ANY) | huge,
    grad=huge,
    accumulator=inputs.magnitudes(ANY, 1, 1e8, signed=False),
).says("Your result goes wrong for huge values. Adagrad clips nothing, not even its total.")
