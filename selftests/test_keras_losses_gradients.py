"""The loss and gradient exercises, against Keras's classes and against worked figures."""

import numpy as np
import pytest

from nnkata import tf
from references import reference, solution

DOG_CAT_DOG = np.array([0, 1, 0])
ONE_HOT = np.eye(2)[DOG_CAT_DOG]
FIRST = np.array([[0.9, 0.1], [0.1, 0.9], [0.4, 0.6]])
SECOND = np.array([[0.6, 0.4], [0.3, 0.7], [0.1, 0.9]])
SHAPES = [(5,), (4, 3), (2, 3, 4)]


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def solved(name):
    return getattr(solution(name), name)


def keras_backward(activation, x, grad_out):
    x = tf.constant(x)
    with tf.GradientTape() as tape:
        tape.watch(x)
        y = tf.keras.layers.Activation(activation, dtype="float64")(x)
    return tape.gradient(y, x, output_gradients=tf.constant(grad_out)).numpy()


@pytest.mark.parametrize("y_pred", [FIRST, SECOND])
def test_both_networks_miss_one_sample_in_three(y_pred):
    module = solution("accuracy")
    assert module.classification_error(DOG_CAT_DOG, y_pred) == pytest.approx(1 / 3)
    assert module.accuracy(DOG_CAT_DOG, y_pred) == pytest.approx(2 / 3)


@pytest.mark.parametrize(("y_pred", "per_sample"), [(FIRST, 0.2533), (SECOND, 0.7067)])
@pytest.mark.parametrize("name", ["mse", "quadratic_cost"])
def test_with_two_classes_the_loss_is_half_the_squared_error_per_sample(name, y_pred, per_sample):
    assert round(2 * solved(name)(ONE_HOT, y_pred), 4) == per_sample


@pytest.mark.parametrize(("y_pred", "loss"), [(FIRST, 0.3757), (SECOND, 1.0567)])
def test_every_cross_entropy_gives_the_worked_figure(y_pred, loss):
    assert round(solved("cross_entropy")(ONE_HOT, y_pred), 4) == loss
    assert round(solved("sparse_cross_entropy")(DOG_CAT_DOG, y_pred), 4) == loss
    assert round(solved("binary_cross_entropy")(ONE_HOT[:, 0], y_pred[:, 0]), 4) == loss


@pytest.mark.parametrize("shape", SHAPES)
def test_quadratic_cost_is_keras_mse_times_half_the_outputs(rng, shape):
    y_true, y_pred = rng.normal(size=(2, *shape))
    mse = float(tf.keras.losses.MeanSquaredError()(y_true, y_pred))
    got = reference("quadratic_cost", "quadratic_cost")(y_true=y_true, y_pred=y_pred)
    assert got == pytest.approx(mse * y_true[0].size / 2, rel=1e-5)


@pytest.mark.parametrize("shape", SHAPES)
def test_binary_cross_entropy_matches_the_keras_class(rng, shape):
    y_true, y_pred = rng.random((2, *shape))
    y_pred.flat[:2] = 0, 1
    expected = float(tf.keras.losses.BinaryCrossentropy(dtype="float64")(y_true, y_pred))
    got = reference("binary_cross_entropy", "binary_cross_entropy")(y_true=y_true, y_pred=y_pred)
    assert got == pytest.approx(expected, rel=1e-6)


def test_sparse_cross_entropy_matches_the_keras_class(rng):
    labels = np.array([0, 1, 4, 2, 2, 3])
    y_pred = np.vstack([np.eye(5)[[0, 0]], rng.dirichlet(np.ones(5), 4)])
    expected = float(tf.keras.losses.SparseCategoricalCrossentropy(dtype="float64")(labels, y_pred))
    got = reference("sparse_cross_entropy", "sparse_cross_entropy")(labels=labels, y_pred=y_pred)
    assert got == pytest.approx(expected, rel=1e-6)


def test_accuracy_matches_the_keras_metric_even_with_ties(rng):
    arguments = {"labels": rng.integers(4, size=200), "y_pred": rng.choice([-1.0, 2.0], (200, 4))}
    expected = float(tf.keras.metrics.SparseCategoricalAccuracy()(*arguments.values()))
    assert reference("accuracy", "accuracy")(**arguments) == pytest.approx(expected)
    assert reference("accuracy", "classification_error")(**arguments) == pytest.approx(1 - expected)


@pytest.mark.parametrize("shape", SHAPES)
def test_mse_backward_is_the_gradient_of_the_keras_class(rng, shape):
    y_true, y_pred = rng.normal(size=(2, *shape))
    variable = tf.Variable(y_pred)
    with tf.GradientTape() as tape:
        loss = tf.keras.losses.MeanSquaredError(dtype="float64")(y_true, variable)
    got = reference("mse_backward", "mse_backward")(y_true=y_true, y_pred=y_pred)
    np.testing.assert_allclose(got, tape.gradient(loss, variable), rtol=1e-6)


@pytest.mark.parametrize("shape", SHAPES[1:])
@pytest.mark.parametrize(("activation", "argument"), [("sigmoid", "x"), ("softmax", "logits")])
def test_a_backward_pass_matches_the_keras_activation(rng, activation, argument, shape):
    x, grad_out = rng.normal(size=(2, *shape))
    name = f"{activation}_backward"
    got = reference(name, name)(**{argument: x}, grad_out=grad_out)
    np.testing.assert_allclose(got, keras_backward(activation, x, grad_out), rtol=1e-6)


@pytest.mark.parametrize("shape", SHAPES)
def test_the_central_difference_matches_tensorflows_own(rng, shape):
    def cubic(x):
        return tf.reduce_sum(x) * tf.reduce_sum(x**2)

    x, h = rng.normal(size=shape), 0.25
    (exact,), (numerical,) = tf.test.compute_gradient(cubic, [tf.constant(x)], delta=h)
    gradient_of = reference("numerical_gradient", "reference")
    np.testing.assert_allclose(
        gradient_of(f="lambda x: x.sum() * (x**2).sum()", x=x, h=h).ravel(), numerical[0]
    )
    np.testing.assert_allclose(
        gradient_of(f="lambda x: x.sum() * (x**2).sum()", x=x).ravel(), exact[0], atol=1e-7
    )


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("activation", ["sigmoid", "softmax"])
def test_the_numerical_gradient_confirms_the_backward_passes(rng, activation, shape):
    x, y_true = rng.normal(size=(2, *shape))
    forward, mse = solved(activation), solved("mse")
    measured = solved("numerical_gradient")(lambda x: mse(y_true, forward(x)), x)
    derived = solved(f"{activation}_backward")(x, solved("mse_backward")(y_true, forward(x)))
    np.testing.assert_allclose(derived, measured, atol=1e-8)
