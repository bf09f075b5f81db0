"""The references for backprop and the training chapter, against Keras itself."""

from itertools import pairwise

import numpy as np
import pytest

from nnkata import tf
from nnkata.course import check_file, drawing
from references import ROOT, reference, solution


def network(rng, sizes):
    return [(rng.normal(0, 0.5, (a, b)), rng.normal(0, 0.1, b)) for a, b in pairwise(sizes)]


def flat(layers):
    return [array for layer in layers for array in layer]


def keras_model(layers):
    model = tf.keras.Sequential([tf.keras.Input(layers[0][0].shape[:1], dtype="float64")])
    for number, (_, bias) in enumerate(layers, start=1):
        activation = "relu" if number < len(layers) else None
        model.add(tf.keras.layers.Dense(len(bias), activation, dtype="float64"))
    model.set_weights(flat(layers))
    return model


def keras_loss():
    return tf.keras.losses.SparseCategoricalCrossentropy(from_logits=True, dtype="float64")


def assert_same_layers(layers, arrays, tolerance):
    for own, wanted in zip(flat(layers), arrays, strict=True):
        np.testing.assert_allclose(own, wanted, rtol=0, atol=tolerance)


@pytest.mark.parametrize("sizes", [(3, 2), (4, 5, 3), (100, 128, 64, 10)], ids=str)
def test_backprop_gives_the_gradients_of_a_keras_model(sizes):
    rng = np.random.default_rng(0)
    x, labels = rng.random((32, sizes[0])), rng.integers(sizes[-1], size=32)
    layers = network(rng, sizes)
    model = keras_model(layers)
    with tf.GradientTape() as tape:
        wanted_loss = keras_loss()(labels, model(x))
    wanted = tape.gradient(wanted_loss, model.trainable_weights)

    for backprop in reference("backprop", "backprop"), solution("backprop").backprop:
        loss, grads = backprop(x=x, labels=labels, layers=layers)
        assert loss == pytest.approx(float(wanted_loss), rel=1e-9)
        assert_same_layers(grads, wanted, 1e-9)


@pytest.mark.parametrize("shape", [(784, 64), (10, 5000), (50_000, 1)], ids=str)
def test_glorot_has_the_bounds_and_spread_of_keras(shape):
    own = reference("glorot", "glorot_uniform")(draws=np.random.default_rng(0).random(shape))
    wanted = tf.keras.initializers.GlorotUniform(seed=0)(shape, dtype="float64").numpy()

    assert [own.min(), own.max()] == pytest.approx([wanted.min(), wanted.max()], rel=1e-3)
    assert own.std() == pytest.approx(wanted.std(), rel=0.01)
    assert own.var() == pytest.approx(2 / sum(shape), rel=0.02)


@pytest.mark.parametrize("batch_size", [1, 3, 5, 10, 32])
def test_minibatches_are_those_of_a_dataset(batch_size):
    rng = np.random.default_rng(0)
    x, y, order = rng.random((10, 2, 3)), rng.integers(9, size=10), rng.permutation(10)
    wanted = list(tf.data.Dataset.from_tensor_slices((x[order], y[order])).batch(batch_size))

    for minibatches in reference("minibatches", "minibatches"), solution("minibatches").minibatches:
        batches = minibatches(x=x, y=y, batch_size=batch_size, order=order)
        for own, tensor in zip(flat(batches), flat(wanted), strict=True):
            np.testing.assert_array_equal(own, tensor.numpy(), strict=True)


@pytest.mark.parametrize("batch_size", [4, 9, 32], ids=["full", "short last", "one batch"])
def test_fit_trains_and_reports_as_keras_does(batch_size):
    rng = np.random.default_rng(0)
    x, labels, start = (
        rng.normal(size=(20, 4)),
        rng.integers(3, size=20),
        network(rng, (4, 6, 5, 3)),
    )
    orders = [rng.permutation(20) for _ in range(3)]
    model = keras_model(start)
    model.compile(tf.keras.optimizers.SGD(0.1), keras_loss())
    wanted = [
        model.fit(x[order], labels[order], batch_size, shuffle=False, verbose=0).history["loss"][0]
        for order in orders
    ]

    for fit in reference("fit", "fit"), solution("fit").fit:
        layers, losses = fit(
            x=x,
            labels=labels,
            layers=start,
            orders=orders,
            batch_size=batch_size,
            learning_rate=0.1,
        )
        # Keras keeps its learning rate and its running loss in float32.
        np.testing.assert_allclose(losses, wanted, rtol=1e-6)
        assert_same_layers(layers, model.get_weights(), 1e-6)


def test_no_case_of_fit_nears_the_kink_after_an_update():
    module = solution("fit")
    backprop, steps = module.backprop, []

    def watched(x, labels, layers):
        steps.append((x, layers))
        return backprop(x, labels, layers)

    module.backprop = watched
    distances = []
    for check in drawing.draw(check_file.read(ROOT / "tests" / "test_fit.py"), seed=0, count=45):
        for case in check.cases:
            steps.clear()
            module.fit(**case.call.arguments)
            for x, layers in steps[1:]:
                for weights, bias in layers[:-1]:
                    sums = x @ weights + bias
                    distances.append(np.abs(sums).min())
                    x = np.maximum(sums, 0)
    assert len(distances) >= 45
    assert min(distances) > 0.08
