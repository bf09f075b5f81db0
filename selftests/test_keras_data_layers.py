"""The data and layer exercises, against Keras's own layers and models."""

import numpy as np
import pytest

from nnkata import tf
from references import reference, solution


def both(exercise, function):
    """The reference and the solution's function, each taking its arguments by name."""
    return [reference(exercise, function), getattr(solution(exercise), function)]


def assert_close(got, expected, tolerance=1e-12):
    assert np.shape(got) == np.shape(expected)
    np.testing.assert_allclose(got, expected, rtol=tolerance, atol=tolerance)


@pytest.mark.parametrize(("low", "high"), [(0, 255), (16, 235), (-0.1, 0.3)])
def test_min_max_scale_is_rescaling(low, high):
    pixels = np.arange(256, dtype=np.uint8).reshape(4, 8, 8)
    layer = tf.keras.layers.Rescaling(1 / (high - low), -low / (high - low), dtype="float64")
    expected = layer(pixels.astype(float))
    for scale in both("min_max_scale", "min_max_scale"):
        assert_close(scale(x=pixels, low=low, high=high), expected, 1e-6)


@pytest.mark.parametrize("shape", [(3,), (1, 4), (2, 28, 28), (2, 32, 32, 3), (2, 1, 3, 1, 2)])
def test_flatten_is_a_new_flatten_layer(shape):
    x = np.random.default_rng(0).normal(size=shape)
    for flatten in both("flatten", "flatten"):
        assert_close(flatten(x=x), tf.keras.layers.Flatten(dtype="float64")(x))


@pytest.mark.parametrize(("labels", "classes"), [([2, 0, 2], 10), ([3], 4), ([0, 0], 1)])
def test_one_hot_is_to_categorical(labels, classes):
    expected = tf.keras.utils.to_categorical(np.array(labels), classes)
    for one_hot in both("one_hot", "one_hot"):
        assert_close(one_hot(labels=np.array(labels), num_classes=classes), expected)


@pytest.mark.parametrize("shape", [(20, 4), (1, 4), (5, 3, 4), (5, 2, 3, 4)])
def test_normalization_is_the_layer(shape):
    """The features are wide, constant, narrower than the floor, and just wider than it."""
    rng = np.random.default_rng(0)
    data = rng.normal([300, 7, 0, 0], [50, 0, 1e-8, 3e-7], size=shape)
    x = rng.normal(size=shape)
    layer = tf.keras.layers.Normalization(dtype="float64")
    layer.adapt(data)
    for adapt, normalize in zip(
        both("normalization", "adapt"), both("normalization", "normalize"), strict=True
    ):
        mean, variance = adapt(data=data)
        assert_close(mean, layer.adapt_mean.numpy())
        assert_close(variance, layer.adapt_variance.numpy())
        for batch in (data, x):
            assert_close(normalize(x=batch, mean=mean, variance=variance), layer(batch), 1e-9)


def keras_model(input_shape, units, normalization=False):
    layers = tf.keras.layers
    return tf.keras.Sequential(
        [
            tf.keras.Input(input_shape),
            *([layers.Normalization()] if normalization else []),
            *([layers.Flatten()] if len(input_shape) > 1 else []),
            *(layers.Dense(outputs) for outputs in units),
        ]
    )


@pytest.mark.parametrize(
    ("sizes", "by_layer", "total"),
    [
        ([3072, 128, 64, 16, 10], [393_344, 8_256, 1_040, 170], 402_810),
        ([784, 128, 64, 10], [100_480, 8_256, 650], 109_386),
        ([784, 784, 784, 10], [615_440, 615_440, 7_850], 1_238_730),
    ],
)
def test_the_worked_parameter_counts(sizes, by_layer, total):
    model = keras_model((sizes[0],), sizes[1:])
    assert [layer.count_params() for layer in model.layers] == by_layer
    assert model.count_params() == total
    for param_count in both("param_count", "param_count"):
        assert param_count(layer_sizes=sizes) == total
    for summary in both("model_summary", "model_summary"):
        table, *totals = summary(input_shape=(sizes[0],), units=sizes[1:])
        assert [count for _, _, count in table] == by_layer
        assert totals == [total, 0, 4 * total]


def test_param_count_without_biases():
    dense = [tf.keras.layers.Dense(outputs, use_bias=False) for outputs in (5, 1, 3)]
    model = tf.keras.Sequential([tf.keras.Input((7,)), *dense])
    for param_count in both("param_count", "param_count"):
        assert param_count(layer_sizes=[7, 5, 1, 3], use_bias=False) == model.count_params()


@pytest.mark.parametrize(
    ("input_shape", "units", "totals"),
    [((8,), [1], [9, 17, 108]), ((32, 32, 3), [128, 64, 16, 10], [402_810, 7, 1_611_272])],
)
def test_the_worked_summaries_with_normalization(input_shape, units, totals):
    for summary in both("model_summary", "model_summary"):
        assert list(summary(input_shape=input_shape, units=units, normalization=True)[1:]) == totals


@pytest.mark.parametrize("normalization", [False, True])
@pytest.mark.parametrize(
    ("input_shape", "units"),
    [
        ((8,), [1]),
        ((28, 28), [128, 64, 10]),
        ((32, 32, 3), [128, 64, 16, 10]),
        ((1, 1), [1, 1]),
        ((2, 3, 1, 4), [5]),
    ],
)
def test_model_summary_describes_the_keras_model(input_shape, units, normalization):
    model = keras_model(input_shape, units, normalization)
    expected = (
        [(type(each).__name__, each.output.shape, each.count_params()) for each in model.layers],
        sum(weight.numpy().size for weight in model.trainable_weights),
        sum(weight.numpy().size for weight in model.non_trainable_weights),
        sum(weight.numpy().nbytes for weight in model.weights),
    )
    for summary in both("model_summary", "model_summary"):
        assert (
            summary(input_shape=input_shape, units=units, normalization=normalization) == expected
        )


def test_keras_prints_the_same_totals():
    _, trainable, non_trainable, size = solution("model_summary").model_summary((8,), [1], True)
    lines = []
    keras_model((8,), [1], normalization=True).summary(print_fn=lines.append)
    printed = "\n".join(lines)
    assert f"Total params: {trainable + non_trainable} ({size}.00 B)" in printed
    assert f"Trainable params: {trainable} (" in printed
    assert f"Non-trainable params: {non_trainable} (" in printed


@pytest.mark.parametrize("units", [[3], [5, 3], [6, 6, 6, 4]])
def test_network_forward_is_a_sequential_model(units):
    rng = np.random.default_rng(0)
    activations = ["relu"] * (len(units) - 1) + ["softmax"]
    dense = [
        tf.keras.layers.Dense(outputs, activation, dtype="float64")
        for outputs, activation in zip(units, activations, strict=True)
    ]
    model = tf.keras.Sequential([tf.keras.Input((4,), dtype="float64"), *dense])
    model.set_weights([rng.normal(size=weight.shape) for weight in model.weights])
    layers = [tuple(layer.get_weights()) for layer in dense]
    x = rng.normal(size=(30, 4))
    expected = model(x).numpy()
    for forward in both("network_forward", "network_forward"):
        assert_close(forward(x=x, layers=layers), expected)
    for predict in both("network_forward", "predict"):
        assert predict(x=x, layers=layers).tolist() == expected.argmax(axis=-1).tolist()
