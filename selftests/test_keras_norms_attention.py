"""The references for normalization, attention, clipping and AdamW, against Keras's own classes."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from nnkata import tf
from references import reference, solution


def normal(*shapes):
    random = np.random.default_rng(0)
    return [random.normal(size=shape) for shape in shapes]


def built(kind, x, weights, **options):
    layer = kind(dtype="float64", **options)
    layer.build(x.shape)
    layer.set_weights(weights)
    return layer


@pytest.mark.parametrize("shape", [(5, 3), (1, 3), (2, 4, 3), (2, 3, 4, 3)])
@pytest.mark.parametrize("options", [{}, {"momentum": 0.5, "epsilon": 0.1}])
def test_batch_norm_in_training(shape, options):
    x, gamma, beta, mean, root = normal(shape, 3, 3, 3, 3)
    weights = {"gamma": gamma, "beta": beta, "moving_mean": mean, "moving_variance": root**2}
    layer = built(tf.keras.layers.BatchNormalization, x, list(weights.values()), **options)
    expected = [layer(x, training=True), *layer.get_weights()[2:]]
    got = reference("batch_norm", "batch_norm_training")(x=x, **weights, **options)
    for own, keras in zip(got, expected, strict=True):
        assert_allclose(own, keras, atol=1e-6)


@pytest.mark.parametrize("shape", [(5, 3), (2, 3, 4, 3)])
@pytest.mark.parametrize("options", [{}, {"epsilon": 0.1}])
def test_batch_norm_in_inference(shape, options):
    x, gamma, beta, mean, root = normal(shape, 3, 3, 3, 3)
    weights = {"gamma": gamma, "beta": beta, "moving_mean": mean, "moving_variance": root**2}
    layer = built(tf.keras.layers.BatchNormalization, x, list(weights.values()), **options)
    got = reference("batch_norm", "batch_norm_inference")(x=x, **weights, **options)
    assert_allclose(got, layer(x, training=False), atol=1e-6)


@pytest.mark.parametrize("shape", [(5, 3), (2, 4, 3), (2, 3, 4, 3)])
@pytest.mark.parametrize("options", [{}, {"epsilon": 0.1}])
def test_batch_norm_backward(shape, options):
    x, grad_out, gamma, beta = normal(shape, shape, 3, 3)
    weights = [gamma, beta, np.zeros(3), np.ones(3)]
    layer = built(tf.keras.layers.BatchNormalization, x, weights, **options)
    watched = tf.Variable(x)
    with tf.GradientTape() as tape:
        out = layer(watched, training=True)
    expected = tape.gradient(out, [watched, layer.gamma, layer.beta], tf.constant(grad_out))
    backward = reference("batch_norm_backward", "batch_norm_backward")
    got = backward(x=x, gamma=gamma, grad_out=grad_out, **options)
    for own, keras in zip(got, expected, strict=True):
        assert_allclose(own, keras, atol=1e-6)


@pytest.mark.parametrize("shape", [(3,), (5, 3), (2, 4, 3)])
@pytest.mark.parametrize("options", [{}, {"epsilon": 0.1}])
def test_layer_norm(shape, options):
    x, gamma, beta = normal(shape, 3, 3)
    layer = built(tf.keras.layers.LayerNormalization, x, [gamma, beta], **options)
    got = reference("layer_norm", "layer_norm")(x=x, gamma=gamma, beta=beta, **options)
    assert_allclose(got, layer(x), atol=1e-6)


@pytest.mark.parametrize(("queries", "causal"), [(2, False), (5, False), (5, True)])
def test_attention_is_one_head_of_dot_product_attention(queries, causal):
    query, key, value = normal((2, queries, 3), (2, 5, 3), (2, 5, 3))
    heads = [tf.constant(array[:, :, np.newaxis]) for array in (query, key, value)]
    expected = tf.keras.ops.dot_product_attention(*heads, is_causal=causal)[:, :, 0]
    got = reference("attention", "attention")(query=query, key=key, value=value, causal=causal)
    assert_allclose(got, expected, atol=1e-6)


def test_a_hidden_key_gets_no_weight_even_at_the_ends_of_the_range():
    query, key = np.full((2, 1), 25.0), np.array([[-40.0], [40.0]])
    weights = solution("attention").attention(query, key, np.eye(2), causal=True)
    assert weights[0].tolist() == [1.0, 0.0]


@pytest.mark.parametrize("clip_norm", [0.5, 100.0])
def test_clipping_is_global_clipnorm(clip_norm):
    grads = normal((3, 2), 2, (2, 2, 1, 3))
    params = [tf.keras.Variable(np.zeros_like(grad), dtype="float64") for grad in grads]
    optimizer = tf.keras.optimizers.SGD(learning_rate=1.0, global_clipnorm=clip_norm)
    optimizer.apply([tf.constant(grad) for grad in grads], params)
    got = reference("clip_by_global_norm", "clip_by_global_norm")(grads=grads, clip_norm=clip_norm)
    for own, param in zip(got, params, strict=True):
        assert_allclose(own, -param.numpy(), atol=1e-6)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"learning_rate": 0.25},
        {"learning_rate": 0.25, "weight_decay": 0.5, "beta_1": 0.5, "beta_2": 0.75},
    ],
)
def test_adamw_over_several_steps(options):
    param, *grads = normal(*[(3, 2)] * 6)
    variable = tf.keras.Variable(param, dtype="float64")
    optimizer = tf.keras.optimizers.AdamW(**options)
    update = reference("adamw", "adamw_update")
    m = v = np.zeros_like(param)
    for t, grad in enumerate(grads, start=1):
        optimizer.apply([tf.constant(grad)], [variable])
        param, m, v = update(param=param, grad=grad, m=m, v=v, t=t, **options)
    # Keras rounds the betas to float32, and has the other of Adam's two forms.
    assert_allclose(param, variable.numpy(), atol=1e-4 * options.get("learning_rate", 0.001))
