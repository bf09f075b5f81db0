from hypothesis import strategies as st

from nnkata import check, inputs, tf

HINTS = [
    "Work out the new velocity first: part of the old one, plus a step of plain gradient descent.",
    "The velocity already points downhill and includes the learning rate, so the parameter just "
    "adds it. Nesterov changes only the parameter's move, never the velocity that you return.",
    "Give the new velocity a name. The step is that, or with nesterov, momentum times that minus "
    "learning_rate times grad. Avoid += and *=, which would change the caller's arrays.",
]


def momentum_update(param, grad, velocity, learning_rate=0.01, momentum=0.0, nesterov=False):
    state = {"param": tf.Variable(param), "velocity": tf.Variable(velocity)}
    tf.raw_ops.ResourceApplyKerasMomentum(
        var=state["param"].handle,
        accum=state["velocity"].handle,
        lr=learning_rate,
        grad=grad,
        momentum=momentum,
        use_nesterov=nesterov,
    )
    return state


ANY = "... outputs"
SHAPE = inputs.pick((1,), (3, 1), (40,), (1, 3), (1, 1), (6, 6))
nonzero = inputs.nonzero(ANY)
zeros = inputs.zeros(ANY)
extreme = inputs.magnitudes(ANY, 1e-6, 1e4)
either_way = st.booleans()

test_a_step = check(
    momentum_update,
    param=inputs.array(ANY),
    grad=nonzero,
    velocity=nonzero,
    learning_rate=st.sampled_from([0.1, 0.5, 2.0]),
    momentum=st.sampled_from([0.9, 0.8, 0.75]),
).sized((2, 3), extra_axes=(0, 1))
test_nesterov = test_a_step.but(nesterov=True).says(
    "Your result goes wrong with Nesterov's momentum. Update the velocity as usual. The parameter "
    "moves by what the next velocity would be, if the gradient stayed the same."
)
test_other_settings = test_a_step.but(
    learning_rate=st.sampled_from([0.001, 1.0, 0.0, 10.0]),
    momentum=st.sampled_from([0.0, 0.99, 0.0, 0.5, 0.1]),
    nesterov=either_way,
).says(
    "Your result goes wrong with other settings. Use learning_rate, momentum and nesterov as "
    "given: the same formulas hold, for both results, even when a number is 0."
)
test_the_defaults = (
    check(momentum_update, param=inputs.array(ANY), grad=nonzero, velocity=nonzero)
    .sized((2, 3), extra_axes=(0, 1))
    .says(
        "Your result goes wrong when the settings are left out. By default the learning rate is "
        "0.01 and the momentum 0, and the velocity is updated even then."
    )
)
test_any_shape = check(
    momentum_update,
    param=inputs.decimals(SHAPE),
    grad=inputs.decimals(SHAPE),
    velocity=inputs.decimals(SHAPE),
    momentum=0.9,
    nesterov=either_way,
)
test_zeros = test_a_step.but(
    grad=zeros | inputs.among(ANY, [0.0, 1.0, -2.0]),
    velocity=zeros | inputs.among(ANY, [0.0, 1.0, -2.0]),
    nesterov=either_way,
).says(
    "Your result goes wrong with zeros in the gradient or velocity. Neither is special: a "
    "parameter at rest starts to move, and one with no gradient rolls on."
)
test_extreme_values = test_a_step.but(
    param=zeros | extreme, grad=extreme, velocity=extreme, nesterov=either_way
).says(
    "Your result goes wrong for tiny or huge values. Nothing is clipped or rounded: neither the "
    "gradient, nor the velocity, nor the parameter."
)
