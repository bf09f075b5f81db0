from hypothesis import strategies as st

from nnkata import check, inputs
from test_adam import adam_update

HINTS = [
    "Your adam_update does nearly all of it. Which one of its arguments changes?",
    "Shrink the parameter first, into a new array, and hand that to Adam with the gradient as it "
    "came. Adam needs every other argument too, except weight_decay.",
    "Multiply param by 1 - learning_rate * weight_decay, without *=. Return what adam_update makes "
    "of that, given grad, m, v, t, learning_rate, both betas and epsilon.",
]


def adamw_update(
    param,
    grad,
    m,
    v,
    t,
    learning_rate=0.001,
    weight_decay=0.004,
    beta_1=0.9,
    beta_2=0.999,
    epsilon=1e-7,
):
    decayed = param - param * weight_decay * learning_rate  # as Keras does before any update
    return adam_update(decayed, grad, m, v, t, learning_rate, beta_1, beta_2, epsilon)


ANY = "... outputs"
zeros = inputs.zeros(ANY)
nonzero = inputs.nonzero(ANY)

test_a_step = check(
    adamw_update,
    param=nonzero,
    grad=nonzero,
    m=inputs.array(ANY),
    v=inputs.array(ANY, 0.5, 3),
    t=st.integers(2, 5),
    learning_rate=st.sampled_from([0.5, 0.25, 2.0]),
    weight_decay=st.sampled_from([0.1, 0.2, 0.4]),
).sized((2, 3), extra_axes=(0, 1))
test_the_first_step_with_the_default_decay = check(
    adamw_update,
    param=inputs.decimals(ANY),
    grad=nonzero,
    m=zeros,
    v=zeros,
    t=1,
    learning_rate=st.sampled_from([0.1, 1.0]),
).sized((1, 3), extra_axes=(0, 1))
test_any_weight_decay = test_a_step.but(
    param=inputs.decimals(ANY), weight_decay=st.sampled_from([0.0, 0.004, 1e-3, 1.0])
).says(
    "Your result goes wrong for some values of weight_decay. Use the argument as it is given: at "
    "0, this is plain Adam."
)
test_zero_gradients = test_a_step.but(
    param=inputs.array(ANY), grad=zeros | inputs.among(ANY, [0.0, 1.0])
).says(
    "Your result goes wrong with zeros in grad or param. Neither is a special case: the decay "
    "and Adam's step apply to every element."
)
test_other_betas = test_a_step.but(
    beta_1=st.sampled_from([0.5, 0.8, 0.0, 0.99]), beta_2=st.sampled_from([0.9, 0.5, 0.0, 0.9999])
).says("Your result goes wrong with other betas. Adam needs both, just as they are given.")
test_a_large_epsilon = test_a_step.but(epsilon=st.sampled_from([0.1, 1.0, 0.01])).says(
    "Your result goes wrong with a large epsilon. Adam needs it just as it is given."
)
# The default step is small, so it needs small parameters to show against.
test_late_steps_with_the_default_rate = check(
    adamw_update,
    param=inputs.decimals(ANY, -0.1, 0.1),
    grad=nonzero,
    m=inputs.array(ANY),
    v=inputs.array(ANY, 0.5, 3),
    t=st.sampled_from([10, 101, 1001, 100_000]),
    weight_decay=st.sampled_from([0.5, 1.0]),
).sized((2, 3), extra_axes=(0, 1))
test_tiny_and_huge_values = test_a_step.but(
    param=inputs.magnitudes(ANY, 1e-3, 1e4),
    grad=inputs.magnitudes(ANY, 1e-9, 1e4),
    m=zeros,
    v=zeros,
).says(
    "Your result goes wrong for tiny or huge values while m and v are 0. Nothing is clipped, and "
    "epsilon is the only guard against 0."
)
