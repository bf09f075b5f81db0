from functools import cache

from hypothesis import strategies as st

from nnkata import check, inputs, tf
from test_line_gradient import line_gradient
from test_line_predict import decimals, intercepts, plain, slopes

HINTS = [
    "Get one step right first: find the gradient, then move m and c against it. Compare with the "
    "lesson's table. Then repeat that step in a loop.",
    "Call your line_gradient once in each turn of the loop, with the newest m and c. Store the "
    "moved values under the same names, so that the next turn sees them. Return after the loop.",
    "Inside `for _ in range(steps):`, set grad_m, grad_c = line_gradient(x, y, m, c), then "
    "m = m - learning_rate * grad_m, and likewise for c. After the loop, return m, c.",
]


@cache
def traced_gradient():
    """A new tape for each of a hundred steps would keep the learner waiting."""
    values, number = tf.TensorSpec([None], tf.float64), tf.TensorSpec([], tf.float64)
    return tf.function(line_gradient, [values, values, number, number], autograph=False)


def line_fit(x, y, m, c, learning_rate, steps):
    for _ in range(steps):
        gradient = traced_gradient()(x, y, m, c)
        m = tf.subtract(m, learning_rate * gradient["grad_m"])
        c = tf.subtract(c, learning_rate * gradient["grad_c"])
    return {"m": m, "c": c}


values = inputs.array("samples")
test_a_few_steps = check(
    line_fit,
    x=values,
    y=values,
    m=slopes,
    c=intercepts,
    learning_rate=st.sampled_from([0.1, 0.05, 0.02]),
    steps=st.sampled_from([2, 1, 3]),
)
test_no_steps = test_a_few_steps.but(steps=0).says(
    "Your result goes wrong for 0 steps. With no step taken, m and c come back as they were given."
)
test_one_sample = test_a_few_steps.sized(samples=1).says(
    "Your result goes wrong for a single sample. It has a gradient too, and the steps are the same."
)
test_zero_parameters_and_gradients = test_a_few_steps.but(
    x=inputs.array("samples", -1, 1, step=1),
    y=inputs.array("samples", -1, 1, step=1),
    m=plain,
    c=plain,
).says(
    "Your result goes wrong when a parameter or part of the gradient is 0. That is no reason to "
    "stop, or to start somewhere else."
)
test_too_large_a_learning_rate = test_a_few_steps.but(
    learning_rate=st.sampled_from([1.5, 2.0, 0.75])
).says(
    "Your result goes wrong for a large learning rate. Take each step in full, even if it makes "
    "the loss rise."
)
test_tiny_steps = test_a_few_steps.but(
    x=inputs.decimals("samples", -0.02, 0.02),
    y=inputs.decimals("samples", -0.02, 0.02),
    c=0.0,
    learning_rate=st.sampled_from([0.01, 0.001]),
    steps=st.integers(3, 6),
).says("Your result goes wrong for tiny steps. Take them all, however little changes.")
test_many_samples = test_a_few_steps.sized(samples=(33, 70)).says(
    "Your result goes wrong for many samples. Each step uses the gradient of all of them."
)
test_many_steps = test_a_few_steps.but(
    m=decimals, c=decimals, learning_rate=0.01, steps=st.sampled_from([12, 25, 12, 110])
).says("Your result goes wrong over many steps. Take them all, with the same learning rate.")
