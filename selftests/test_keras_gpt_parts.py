"""The references for a GPT's parts, against Keras, `tokenizers` and plain formulas."""

import math
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from numpy.testing import assert_allclose

from nnkata import tf
from references import reference


def normal(*shapes):
    random = np.random.default_rng(0)
    return [random.normal(size=shape) for shape in shapes]


def gradients(function, arrays, grad_out, weights=()):
    variables = [tf.Variable(array) for array in arrays]
    with tf.GradientTape() as tape:
        out = function(*variables)
    return tape.gradient(out, [*variables, *weights], tf.constant(grad_out))


def test_gelu_is_the_approximate_form():
    x = np.concatenate([np.linspace(-6, 6, 49), [-1000, 1000]])
    (grad_out,) = normal(x.shape)

    def keras_gelu(x):
        return tf.keras.activations.gelu(x, approximate=True)

    assert_allclose(reference("gelu", "gelu")(x=x), keras_gelu(tf.constant(x)), atol=1e-7)
    got = reference("gelu", "gelu_backward")(x=x, grad_out=grad_out)
    assert_allclose(got, gradients(keras_gelu, [x], grad_out)[0], atol=1e-7)


@pytest.mark.parametrize("shape", [(3,), (5, 3), (2, 4, 3)])
@pytest.mark.parametrize("options", [{}, {"epsilon": 0.1}])
def test_layer_norm_backward(shape, options):
    x, grad_out, gamma, beta = normal(shape, shape, 3, 3)
    layer = tf.keras.layers.LayerNormalization(dtype="float64", **options)
    layer.build(shape)
    layer.set_weights([gamma, beta])
    expected = gradients(layer, [x], grad_out, layer.weights)
    backward = reference("layer_norm_backward", "layer_norm_backward")
    got = backward(x=x, gamma=gamma, grad_out=grad_out, **options)
    for own, keras in zip(got, expected, strict=True):
        assert_allclose(own, keras, atol=1e-6)


@pytest.mark.parametrize(("queries", "causal"), [(2, False), (5, False), (5, True)])
def test_attention_backward_is_one_head_of_dot_product_attention(queries, causal):
    query, key, value, grad_out = normal((2, queries, 3), (2, 5, 3), (2, 5, 3), (2, queries, 3))

    def one_head(*arrays):
        heads = [array[:, :, tf.newaxis] for array in arrays]
        return tf.keras.ops.dot_product_attention(*heads, is_causal=causal)[:, :, 0]

    backward = reference("attention_backward", "attention_backward")
    got = backward(query=query, key=key, value=value, grad_out=grad_out, causal=causal)
    for own, keras in zip(got, gradients(one_head, [query, key, value], grad_out), strict=True):
        assert_allclose(own, keras, atol=1e-6)


def test_the_schedule_gives_the_lessons_table():
    rate = reference("warmup_cosine", "warmup_cosine_rate")
    options = {"peak_rate": 0.5, "warmup_steps": 10, "total_steps": 40, "final_rate": 0.1}
    got = [rate(step=step, **options) for step in [0, 5, 10, 20, 30, 40, 50]]
    assert_allclose(got, [0, 0.25, 0.5, 0.4, 0.2, 0.1, 0.1], atol=1e-12)


@pytest.mark.parametrize("temperature", [0.5, 2.0])
@pytest.mark.parametrize("top_k", [None, 1, 5, 50])
@pytest.mark.parametrize("top_p", [0.01, 0.8, 1.0])
def test_probabilities_against_dropping_the_least_likely_one_by_one(temperature, top_k, top_p):
    (logits,) = normal(12)
    kept = {token: math.exp(logit / temperature) for token, logit in enumerate(logits)}
    while top_k and len(kept) > top_k:
        del kept[min(kept, key=kept.get)]
    needed = top_p * sum(kept.values())
    while sum(kept.values()) - min(kept.values()) >= needed:
        del kept[min(kept, key=kept.get)]
    expected = [kept.get(token, 0) / sum(kept.values()) for token in range(12)]
    probabilities = reference("sampling", "next_token_probabilities")
    got = probabilities(logits=logits, temperature=temperature, top_k=top_k, top_p=top_p)
    assert_allclose(got, expected, atol=1e-12)


def test_even_draws_pick_each_token_in_proportion():
    sample, sixteenths = reference("sampling", "sample_token"), np.array([0, 3, 0, 8, 1, 4, 0])
    picked = [sample(probabilities=sixteenths / 16, draw=draw / 16) for draw in range(16)]
    assert picked == np.repeat(range(7), sixteenths).tolist()


@pytest.mark.parametrize("text", ["banana bandana", "aaaaaaabaaab", "she sells sea shells, señor"])
def test_merges_against_the_tokenizers_library(text):
    """Its trainer breaks ties in another way, so it is given the merges, and applies them."""
    tokenizers = pytest.importorskip("tokenizers")
    learn = reference("byte_pairs", "learn_merges")
    pieces, merges = [chr(byte) for byte in range(256)], []
    tokens = list(text.encode())
    for count in range(1, 7):
        learned, after = learn(tokens=list(text.encode()), count=count)
        first, second = map(int, learned[-1])
        assert (first, second) == Counter(pairwise(tokens)).most_common(1)[0][0]
        merges.append((pieces[first], pieces[second]))
        pieces.append(pieces[first] + pieces[second])
        model = tokenizers.models.BPE({piece: i for i, piece in enumerate(pieces)}, merges)
        tokens = [token.id for token in model.tokenize(text.encode().decode("latin-1"))]
        assert after == tokens
