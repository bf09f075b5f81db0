from hypothesis import strategies as st

from nnkata import check, inputs, tf

HINTS = [
    "Follow the lesson's two lines in order. The average runs over time, for each element on its "
    "own, so nothing is averaged across the array.",
    "Update v first: most of the old value, and a little of the squared gradient. The step divides "
    "by the root of that new v, with epsilon under the root, but the v that you return has none.",
    "Name the new average: rho * v + (1 - rho) * grad**2. Divide learning_rate * grad by np.sqrt "
    "of that plus epsilon, and subtract. Avoid *= and -=, which would change the caller's arrays.",
]


def rmsprop_update(param, grad, v, learning_rate=0.001, rho=0.9, epsilon=1e-7):
    state = {"param": tf.Variable(param), "v": tf.Variable(v)}
    unused_velocity = tf.Variable(tf.zeros_like(param))
    tf.raw_ops.ResourceApplyRMSProp(
        var=state["param"].handle,
        ms=state["v"].handle,
        mom=unused_velocity.handle,
        lr=learning_rate,
        rho=rho,
        momentum=tf.constant(0.0, tf.float64),
        epsilon=epsilon,
        grad=grad,
    )
    return state


ANY = "... outputs"
SHAPE = inputs.pick((1,), (3, 1), (40,), (1, 3), (1, 1), (6, 6))
nonzero = inputs.nonzero(ANY)
zeros = inputs.zeros(ANY)
tiny = inputs.magnitudes(ANY, 1e-7, 1e-2)
huge = inputs.magnitudes(ANY, 1, 1e4)

test_a_step = check(
    rmsprop_update,
    param=inputs.array(ANY, -1, 1),
    grad=nonzero,
    v=inputs.array(ANY, 0.5, 3),
    learning_rate=st.sampled_from([0.5, 0.2, 2.0]),
).sized((2, 3), extra_axes=(0, 1))
test_other_rhos = test_a_step.but(rho=st.sampled_from([0.5, 0.0, 0.8, 0.999])).says(
    "Your result goes wrong with another rho. Both shares of the average must come from the "
    "argument as it is given, even when it is 0."
)
test_a_large_epsilon = test_a_step.but(epsilon=st.sampled_from([0.1, 1.0, 0.01])).says(
    "Your result goes wrong with a large epsilon. It is added once, under the square root, and "
    "kept out of v."
)
test_the_first_step = (
    check(rmsprop_update, param=zeros, grad=nonzero, v=zeros)
    .sized((2, 3), extra_axes=(0, 1))
    .says(
        "Your result goes wrong on a first step, with v at 0 and the default learning rate of "
        "0.001. The same formula holds there, with no correction."
    )
)
test_any_shape = check(
    rmsprop_update,
    param=inputs.decimals(SHAPE),
    grad=inputs.decimals(SHAPE),
    v=inputs.decimals(SHAPE, 0.1, 3),
    learning_rate=st.sampled_from([1.0, 0.01, 10.0, 0.0]),
)
test_zero_gradients = test_a_step.but(
    grad=zeros | inputs.among(ANY, [0.0, 1.0, -2.0]), v=inputs.among(ANY, [0.0, 1.0, 2.0])
).says(
    "Your result goes wrong with zeros in the gradient or in v. Neither is a special case: v "
    "always decays, and epsilon alone guards against dividing by 0."
)
test_tiny_gradients = test_a_step.but(
    param=zeros, grad=tiny, v=zeros | tiny.map(lambda array: array**2)
).says(
    "Your result goes wrong for tiny gradients. There epsilon, 1e-7 by default, decides the step: "
    "add it once, under the root, with no other guard against 0."
)
test_huge_values = test_a_step.but(
    param=inputs.array(ANY) | huge, grad=huge, v=inputs.magnitudes(ANY, 1, 1e8, signed=False)
).says("Your result goes wrong for huge values. RMSprop clips neither gradients nor v.")
