from hypothesis import strategies as st

from nnkata import check, either, inputs, tf

HINTS = [
    "Follow the lesson's five lines in order, and give each result a name of its own.",
    "Update both averages first. The step uses their corrected copies, but you return the "
    "uncorrected ones. t already counts from 1.",
    "A power is **. Epsilon goes after np.sqrt, inside the denominator's brackets. Avoid -= and "
    "*=, which would change the caller's arrays.",
]


def adam_update(param, grad, m, v, t, learning_rate=0.001, beta_1=0.9, beta_2=0.999, epsilon=1e-7):
    powers = {"beta1_power": beta_1**t, "beta2_power": beta_2**t}

    def apply(epsilon):
        state = {"param": tf.Variable(param), "m": tf.Variable(m), "v": tf.Variable(v)}
        tf.raw_ops.ResourceApplyAdam(
            var=state["param"].handle,
            m=state["m"].handle,
            v=state["v"].handle,
            grad=grad,
            lr=learning_rate,
            beta1=beta_1,
            beta2=beta_2,
            epsilon=epsilon,
            **powers,
        )
        return state

    # With epsilon scaled like this, TensorFlow's op computes the paper's form.
    return either(apply(epsilon * tf.sqrt(1 - powers["beta2_power"])), apply(epsilon))


ANY = "... outputs"
zeros = inputs.zeros(ANY)
tiny = inputs.magnitudes(ANY, 1e-9, 1e-4)

test_a_step = check(
    adam_update,
    param=inputs.array(ANY, -1, 1),
    grad=inputs.nonzero(ANY),
    m=inputs.array(ANY),
    v=inputs.array(ANY, 0.5, 3),
    t=st.integers(2, 5),
    learning_rate=st.sampled_from([0.5, 1.0, 2.0]),
).sized((2, 3), extra_axes=(0, 1))
test_the_first_step = check(
    adam_update, param=zeros, grad=inputs.decimals(ANY), m=zeros, v=zeros, t=1
).sized((1, 3), extra_axes=(0, 1))
test_huge_values = test_a_step.but(
    param=inputs.magnitudes(ANY, 1, 1e4),
    grad=inputs.magnitudes(ANY, 1, 1e4),
    m=inputs.magnitudes(ANY, 1, 1e4),
    v=inputs.magnitudes(ANY, 1e-4, 1e6, signed=False),
).says("Your result goes wrong for huge values. Adam clips neither gradients nor steps.")
test_given_averages_at_step_one = test_a_step.but(t=1).says(
    "Your result goes wrong when t is 1 and m and v are not 0. Build on the averages that you "
    "are given, whatever the step."
)
test_other_betas = test_a_step.but(
    t=st.integers(1, 5),
    beta_1=st.sampled_from([0.5, 0.8, 0.0, 0.99]),
    beta_2=st.sampled_from([0.9, 0.5, 0.0, 0.9999]),
).says(
    "Your result goes wrong with other betas. Both the averages and their corrections must use "
    "each argument as it is given, even when it is 0."
)
test_late_steps = test_a_step.but(t=st.sampled_from([10, 30, 101, 500, 1001, 3000, 100_000])).says(
    "Your result goes wrong at late steps. The corrections fade by themselves as t grows, and the "
    "same formula holds at every step."
)
test_zero_gradients = test_a_step.but(grad=zeros | inputs.among(ANY, [0.0, 1.0])).says(
    "Your result goes wrong where the gradient is 0. Even then both averages decay, and m keeps "
    "the parameter moving."
)
test_nothing_yet = test_the_first_step.but(
    grad=inputs.among(ANY, [0.0, 0.0, 2.0]), t=st.integers(1, 5)
).says(
    "Your result goes wrong when m and v are still 0. Only t says which step this is, and only "
    "epsilon, added to the denominator, guards against 0."
)
test_a_large_epsilon = test_a_step.but(epsilon=st.sampled_from([0.1, 1.0, 0.01])).says(
    "Your result goes wrong with a large epsilon. It belongs in the denominator, after the square "
    "root."
)
test_tiny_gradients = test_the_first_step.but(
    grad=tiny,
    m=zeros | tiny,
    v=zeros | tiny.map(lambda array: array**2),
    t=st.integers(1, 20),
).says(
    "Your result goes wrong for tiny gradients. There the denominator is mostly epsilon: add it "
    "once, after the square root, with no other guard against 0."
)
