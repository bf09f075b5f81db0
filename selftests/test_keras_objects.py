"""The references for layers and optimizers as objects, against Keras's own classes."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from nnkata import tf
from references import reference, solution


def normal(*shapes, seed=0):
    random = np.random.default_rng(seed)
    return [random.normal(size=shape) for shape in shapes]


def keras_steps(arrays, grads_by_step, rates, **options):
    variables = [tf.keras.Variable(array, dtype="float64") for array in arrays]
    optimizer = tf.keras.optimizers.AdamW(**options)
    for grads, rate in zip(grads_by_step, rates, strict=True):
        optimizer.apply([tf.constant(grad) for grad in grads], variables)
        optimizer.learning_rate = rate
    return [variable.numpy() for variable in variables]


@pytest.mark.parametrize("clip_norm", [None, 0.5, 3.0])
def test_the_optimizer_is_adamw_with_global_clipnorm(clip_norm):
    shapes = [(3, 2), 2, (1, 2)]
    arrays = normal(*shapes)
    grads_by_step = [normal(*shapes, seed=step) for step in range(1, 6)]
    options = {"learning_rate": 0.25, "weight_decay": 0.5}
    expected = keras_steps(arrays, grads_by_step, [0.25] * 5, global_clipnorm=clip_norm, **options)
    got, _ = reference("optimizer_object", "steps_reference")(
        arrays=arrays, grads_by_step=grads_by_step, clip_norm=clip_norm, **options
    )
    for own, keras in zip(got, expected, strict=True):
        # Keras rounds the betas to float32, and has the other of Adam's two forms.
        assert_allclose(own, keras, atol=2e-4)


def test_the_optimizer_has_the_defaults_of_keras_and_follows_a_changing_rate():
    array, *grads = normal(3, 3, 3, 3)
    [expected] = keras_steps([array], [[grad] for grad in grads], [0.02, 0.4, 8.0])
    train = reference("optimizer_object", "a_changing_rate_reference")
    [got] = train(array=array, grads=grads, factor=20.0)
    assert_allclose(got, expected, atol=1e-5)


@pytest.mark.parametrize("order", [[0, 1], [1, 2, 0, 1]])
def test_a_network_is_a_sequential_of_dense_layers(order):
    x, grad_out, w1, b1, w2, b2 = normal((2, 3), (2, 3), (3, 3), 3, (3, 3), 3)
    pairs = [(w1, b1), (w2, b2)]
    parts = [tf.keras.layers.Dense(3, dtype="float64") for _ in pairs]
    for layer, pair in zip(parts, pairs, strict=True):
        layer.build(x.shape)
        layer.set_weights(pair)
    parts.append(tf.keras.layers.Activation(tf.keras.ops.square, dtype="float64"))
    start = tf.keras.Input((3,), dtype="float64")
    model = tf.keras.Sequential([start, *(parts[i] for i in order)])
    with tf.GradientTape() as tape:
        out = model(tf.constant(x))
    grads = tape.gradient(out, model.trainable_weights, tf.constant(grad_out))
    network = reference("layer_objects", "a_network_reference")
    own_out, own_grads = network(x=x, pairs=pairs, order=order, grad_out=grad_out)
    for own, keras in zip([own_out, *own_grads], [out, *grads], strict=True):
        assert_allclose(own, keras, atol=1e-9)


def test_training_keeps_float32():
    x, weights, bias = (array.astype(np.float32) for array in normal((4, 3), (3, 2), 2))
    layers = solution("layer_objects")
    layer = layers.DenseLayer(weights, bias)
    optimizer = solution("optimizer_object").AdamW(layer.parameters(), clip_norm=0.5)
    x, gain = layers.Tensor(x), layers.Tensor(bias)
    out = layer(x) * gain + gain
    out.backward(np.ones_like(out.data))
    optimizer.step()
    arrays = [out.data, x.grad, layer.weights.data, layer.bias.data, layer.bias.grad]
    assert {array.dtype.name for array in arrays} == {"float32"}
