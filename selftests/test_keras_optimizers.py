"""The optimizer exercises against Keras's own classes, over a run of steps."""

import inspect
from typing import NamedTuple

import numpy as np
import pytest

from nnkata import tf
from nnkata.course import check_file, drawing
from references import ROOT, reference, solution

STEPS = 12
# Keras passes its hyperparameters through float32, which puts Adam's moves about 1e-5 off.
CLOSE = {"rtol": 5e-5, "atol": 1e-12}


class Optimizer(NamedTuple):
    keras_class: str
    state: dict[str, float]  # each array that is carried between steps, and where Keras starts it


OPTIMIZERS = {
    "momentum": Optimizer("SGD", {"velocity": 0.0}),
    "adagrad": Optimizer("Adagrad", {"accumulator": 0.1}),
    "rmsprop": Optimizer("RMSprop", {"v": 0.0}),
    "adadelta": Optimizer("Adadelta", {"v": 0.0, "u": 0.0}),
    "adam": Optimizer("Adam", {"m": 0.0, "v": 0.0}),
}
SETTINGS = [
    *((exercise, {}) for exercise in OPTIMIZERS),
    ("momentum", {"nesterov": True}),
    ("momentum", {"learning_rate": 0.1, "momentum": 0.9}),
    ("momentum", {"learning_rate": 0.1, "momentum": 0.9, "nesterov": True}),
    ("adagrad", {"learning_rate": 0.5, "epsilon": 0.1}),
    ("rmsprop", {"learning_rate": 0.1, "rho": 0.7, "epsilon": 0.1}),
    ("adadelta", {"learning_rate": 0.5, "rho": 0.7, "epsilon": 0.1}),
    ("adam", {"learning_rate": 0.1, "beta_1": 0.8, "beta_2": 0.9, "epsilon": 0.1}),
]


def gradients():
    """Columns from tiny to huge, so that the place of epsilon shows, and one step of zeros."""
    grads = np.random.default_rng(0).normal(size=(STEPS, 2, 4)) * [1e-6, 1e-3, 1, 100]
    grads[5] = 0
    return grads


def keras_run(keras_class, settings):
    """The parameter after each step, from 0 so that small moves count, and the final state."""
    optimizer = getattr(tf.keras.optimizers, keras_class)(**settings)
    variable = tf.keras.Variable(np.zeros((2, 4)), dtype="float64")
    path = []
    for grad in gradients():
        optimizer.apply_gradients([(tf.constant(grad), variable)])
        path.append(variable.numpy())
    return path, [each.numpy() for each in optimizer.variables if each.shape == variable.shape]


def own_run(update, exercise, settings):
    param, path = np.zeros((2, 4)), []
    state = {name: np.full((2, 4), start) for name, start in OPTIMIZERS[exercise].state.items()}
    for t, grad in enumerate(gradients(), start=1):
        count = {"t": t} if exercise == "adam" else {}
        param, *arrays = update(param=param, grad=grad, **state, **count, **settings)
        state = dict(zip(state, arrays, strict=True))
        path.append(param)
    return path, list(state.values())


def keras_form(exercise):
    """The reference's last form: Adam has the paper's first, and the others have only one."""
    called = check_file.read(ROOT / "tests" / f"test_{exercise}.py").namespace[f"{exercise}_update"]
    return lambda **arguments: drawing.forms(called, arguments)[-1]


@pytest.mark.parametrize(("exercise", "settings"), SETTINGS, ids=str)
def test_a_reference_follows_its_keras_class(exercise, settings):
    path, state = own_run(keras_form(exercise), exercise, settings)
    keras_path, keras_state = keras_run(OPTIMIZERS[exercise].keras_class, settings)
    np.testing.assert_allclose(path, keras_path, **CLOSE)
    if exercise != "momentum" or "momentum" in settings:  # else Keras keeps no velocity
        np.testing.assert_allclose(state, keras_state, **CLOSE)


def test_the_papers_adam_leaves_keras_only_for_tiny_gradients():
    path, _ = own_run(reference("adam", "adam_update"), "adam", {})
    keras_path, _ = keras_run("Adam", {})
    gaps = np.abs(np.subtract(path, keras_path)).max(axis=(0, 1))
    assert gaps[0] > 1e-4
    assert gaps[2:].max() < 1e-6


@pytest.mark.parametrize("settings", [{}, {"learning_rate": 0.3}], ids=str)
def test_gradient_descent_follows_sgd(settings):
    step = reference("gradient_descent", "gradient_descent_step")
    param, rate = np.zeros((2, 4)), settings.get("learning_rate", 0.01)
    for grad, expected in zip(gradients(), keras_run("SGD", settings)[0], strict=True):
        param = step(param=param, grad=grad, learning_rate=rate)
        np.testing.assert_allclose(param, expected, **CLOSE)


@pytest.mark.parametrize("settings", [{}, {"staircase": True}], ids=str)
def test_the_decayed_rate_is_the_one_that_an_optimizer_uses(settings):
    rate = reference("learning_rate_decay", "decayed_learning_rate")
    schedule = tf.keras.optimizers.schedules.ExponentialDecay(0.1, 4, 0.5, **settings)
    rates = [
        rate(initial_rate=0.1, step=step, decay_steps=4, decay_rate=0.5, **settings)
        for step in range(STEPS)
    ]
    path = -np.cumsum(np.reshape(rates, (STEPS, 1, 1)) * gradients(), axis=0)
    np.testing.assert_allclose(path, keras_run("SGD", {"learning_rate": schedule})[0], **CLOSE)


@pytest.mark.parametrize("exercise", OPTIMIZERS)
def test_a_solution_has_the_defaults_of_its_keras_class(exercise):
    own = inspect.signature(getattr(solution(exercise), f"{exercise}_update")).parameters
    keras = inspect.signature(getattr(tf.keras.optimizers, OPTIMIZERS[exercise].keras_class))
    defaults = {name: each.default for name, each in own.items() if each.default is not each.empty}
    assert "learning_rate" in defaults
    assert defaults == {name: keras.parameters[name].default for name in defaults}
