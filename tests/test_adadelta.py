from hypothesis import strategies as st

from nnkata import check, inputs, tf

HINTS = [
    "Follow the lesson's four lines in order, and give each result a name of its own.",
    "delta needs the new v but the old u, since the new u is made from delta. The learning rate "
    "appears only once, when the parameter moves.",
    "Update v as in RMSprop. Multiply grad by np.sqrt(u + epsilon), and divide by the same root of "
    "the new v: that is delta. Update u like v, with delta in place of grad. Avoid *= and -=.",
]


def adadelta_update(param, grad, v, u, learning_rate=0.001, rho=0.95, epsilon=1e-7):
    state = {"param": tf.Variable(param), "v": tf.Variable(v), "u": tf.Variable(u)}
    tf.raw_ops.ResourceApplyAdadelta(
        var=state["param"].handle,
        accum=state["v"].handle,
        accum_update=state["u"].handle,
        lr=learning_rate,
        rho=rho,
        epsilon=epsilon,
        grad=grad,
    )
    return state


ANY = "... outputs"
SHAPE = inputs.pick((1,), (3, 1), (40,), (1, 3), (1, 1), (6, 6))
nonzero = inputs.nonzero(ANY)
positive = inputs.array(ANY, 0.5, 3)
zeros = inputs.zeros(ANY)
tiny = inputs.magnitudes(ANY, 1e-6, 1e-2)
tiny_squares = tiny.map(lambda array: array**2)
huge = inputs.magnitudes(ANY, 1, 1e4)

test_a_step = check(
    adadelta_update,
    param=inputs.array(ANY, -1, 1),
    grad=nonzero,
    v=positive,
    u=positive,
    learning_rate=st.sampled_from([0.5, 0.1, 2.0]),
).sized((2, 3), extra_axes=(0, 1))
test_other_rhos = test_a_step.but(rho=st.sampled_from([0.5, 0.0, 0.9, 0.999])).says(
    "Your result goes wrong with another rho. Both shares of both averages must come from the "
    "argument as it is given, even when it is 0."
)
test_a_large_epsilon = test_a_step.but(epsilon=st.sampled_from([0.1, 1.0, 0.01])).says(
    "Your result goes wrong with a large epsilon. It is added once under each of the two roots, "
    "and stored in neither average."
)
test_the_default_rate = (
    check(adadelta_update, param=zeros, grad=nonzero, v=positive, u=positive)
    .sized((2, 3), extra_axes=(0, 1))
    .says(
        "Your result goes wrong for small moves from 0, with the learning rate left out. Its "
        "default is Keras's 0.001, not the paper's 1."
    )
)
test_any_shape = check(
    adadelta_update,
    param=inputs.decimals(SHAPE),
    grad=inputs.decimals(SHAPE),
    v=inputs.decimals(SHAPE, 0.1, 3),
    u=inputs.decimals(SHAPE, 0.1, 3),
    learning_rate=st.sampled_from([1.0, 0.01, 10.0, 0.0]),
)
test_tiny_values = test_a_step.but(
    param=zeros,
    grad=tiny,
    v=tiny_squares,
    u=tiny_squares,
    learning_rate=st.sampled_from([1.0, 10.0]),
).says(
    "Your result goes wrong for tiny values. There epsilon, 1e-7 by default, decides the step: add "
    "it once under each root, with no other guard against 0."
)
test_zeros = test_a_step.but(
    grad=inputs.among(ANY, [0.0, 1.0, -2.0]) | zeros,
    v=zeros | inputs.among(ANY, [0.0, 1.0]),
    u=zeros | inputs.among(ANY, [0.0, 1.0]),
).says(
    "Your result goes wrong with zeros in the gradient or the averages. None is a special case: "
    "both averages always decay, and epsilon alone starts the first step."
)
test_huge_values = test_a_step.but(
    param=inputs.array(ANY) | huge,
    grad=huge,
    v=inputs.magnitudes(ANY, 1, 1e8, signed=False),
    u=inputs.magnitudes(ANY, 1, 1e6, signed=False),
).says("Your result goes wrong for huge values. Adadelta clips neither gradients nor steps.")
