from hypothesis import strategies as st

from nnkata import check, inputs, tf

HINTS = [
    "The gradient points uphill. Which way should the parameter go, and how far?",
    "Scale the gradient by the learning rate, and take that away from the parameter.",
    "One line, with one * and one -. Return its value; -= would overwrite the caller's array.",
]


def gradient_descent_step(param, grad, learning_rate):
    variable = tf.Variable(param)
    tf.raw_ops.ResourceApplyGradientDescent(var=variable.handle, alpha=learning_rate, delta=grad)
    return variable


def step(param, grad, rates):
    return check(
        gradient_descent_step, param=param, grad=grad, learning_rate=st.sampled_from(rates)
    )


MATRIX, ANY = "inputs outputs", "... outputs"
USUAL = [0.1, 0.5, 0.01, 0.25]

test_a_matrix = step(inputs.array(MATRIX), inputs.array(MATRIX), USUAL)
test_a_vector = step(inputs.array("outputs"), inputs.array("outputs"), USUAL).sized((2, 50))
test_axes_of_size_one = step(inputs.array(ANY), inputs.decimals(ANY), USUAL).sized(
    (1, 2), extra_axes=(0, 1)
)
test_any_learning_rate = step(
    inputs.array(MATRIX, -1, 1), inputs.decimals(MATRIX), [1.0, 0.0, 1e-5, 1e-3, 2.0, 10.0, 3]
).says(
    "Your result goes wrong with a learning rate of 0, or a very small or large one. Use the rate "
    "as given."
)
test_tiny_gradients = step(
    inputs.among(MATRIX, [0.0, 1e-6, -1e-5, 1e-4]),
    inputs.magnitudes(MATRIX, 1e-7, 1e-3),
    [1.0, 10.0],
).says("Your result goes wrong for tiny gradients. However small, a gradient moves its parameter.")
test_huge_gradients = step(
    inputs.magnitudes(MATRIX, 1, 1e6), inputs.magnitudes(MATRIX, 1, 1e6), USUAL
).says("Your result goes wrong for huge values. Plain gradient descent clips nothing.")
