"""The convolution, pooling, dropout and embedding lessons agree with the Keras layers they name."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from nnkata import tf
from references import reference, solution

CONVOLUTIONS = [{}, {"stride": 2}, {"padding": "same"}, {"stride": 3, "padding": "same"}]
POOLINGS = [*CONVOLUTIONS, {"pool_size": 3}, {"pool_size": 3, "stride": 1, "padding": "same"}]


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def for_keras(options):
    return {"strides" if name == "stride" else name: value for name, value in options.items()}


def forward_and_back(layer, x, rng):
    """The layer's output, a random grad_out, and the gradients of x and of the weights."""
    x = tf.constant(x)
    with tf.GradientTape() as tape:
        if x.dtype.is_floating:
            tape.watch(x)
        out = layer(x)
    grad_out = rng.normal(size=out.shape)
    sources = [x, *layer.weights] if x.dtype.is_floating else layer.weights
    grads = tape.gradient(out, sources, output_gradients=tf.constant(grad_out))
    return out.numpy(), grad_out, [tf.convert_to_tensor(grad).numpy() for grad in grads]


@pytest.mark.parametrize("options", CONVOLUTIONS, ids=str)
def test_convolution_and_its_gradients_match_conv2d(options, rng):
    x, kernel, bias = (rng.normal(size=shape) for shape in [(2, 7, 8, 3), (2, 3, 3, 4), (4,)])
    layer = tf.keras.layers.Conv2D(4, (2, 3), dtype="float64", **for_keras(options))
    layer.build(x.shape)
    layer.set_weights([kernel, bias])
    out, grad_out, grads = forward_and_back(layer, x, rng)

    assert_allclose(solution("conv2d").conv2d(x, kernel, bias, **options), out, atol=1e-12)
    own = solution("conv2d_backward").conv2d_backward(x, kernel, grad_out, **options)
    for got, expected in zip(own, grads, strict=True):
        assert_allclose(got, expected, atol=1e-12, strict=True)


@pytest.mark.parametrize("options", POOLINGS, ids=str)
def test_pooling_and_its_ties_match_max_pooling2d(options, rng):
    x = rng.integers(-3, 1, size=(2, 7, 8, 3)).astype(float)
    layer = tf.keras.layers.MaxPooling2D(dtype="float64", **for_keras(options))
    out, grad_out, [grad_x] = forward_and_back(layer, x, rng)

    assert_array_equal(solution("max_pool").max_pool2d(x, **options), out, strict=True)
    own = solution("max_pool_backward").max_pool2d_backward(x, grad_out, **options)
    assert_allclose(own, grad_x, atol=1e-12, strict=True)


@pytest.mark.parametrize("rate", [0.1, 0.5, 0.8])
def test_dropout_matches_the_layer_on_the_same_draws(rate, rng, monkeypatch):
    x, draws = rng.normal(size=(6, 9)), rng.uniform(size=(6, 9))
    draws[0] = rate

    def with_our_draws(x, rate, **_):
        return tf.nn.experimental.general_dropout(x, rate, lambda shape, dtype: tf.constant(draws))

    monkeypatch.setattr(tf.nn.experimental, "stateless_dropout", with_our_draws)
    layer = tf.keras.layers.Dropout(rate, dtype="float64")
    for dropout in (solution("dropout").dropout, reference("dropout", "dropout")):
        for mode in ({}, {"training": False}, {"training": True}):
            assert_allclose(dropout(x=x, draws=draws, rate=rate, **mode), layer(x, **mode))


def test_embedding_and_its_gradient_match_the_layer(rng):
    indices, table = np.array([[0, 3, 3], [3, 1, 0]]), rng.normal(size=(5, 4))
    layer = tf.keras.layers.Embedding(input_dim=5, output_dim=4, dtype="float64")
    layer.build()
    layer.set_weights([table])
    out, grad_out, [grad_table] = forward_and_back(layer, indices, rng)

    own = solution("embedding")
    assert_array_equal(own.embedding(indices, table), out, strict=True)
    assert_allclose(own.embedding_backward(indices, table, grad_out), grad_table, strict=True)
