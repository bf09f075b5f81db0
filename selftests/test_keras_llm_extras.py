"""The references for LoRA and quantization against Keras, and beam search against every text."""

from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from nnkata import tf
from references import reference


def normal(*shapes):
    """Numbers that float32 holds exactly, since Keras keeps LoRA's matrices in that type."""
    random = np.random.default_rng(0)
    return [np.round(random.normal(size=shape) * 64) / 64 for shape in shapes]


@pytest.mark.parametrize(("rank", "alpha"), [(1, 2), (2, 16), (6, 3)])
def test_lora_is_a_dense_layer_with_a_lora_rank(rank, alpha):
    x, weights, a, b, grad_out = normal((5, 3), (3, 4), (3, rank), (rank, 4), (5, 4))
    layer = tf.keras.layers.Dense(4, use_bias=False, lora_rank=rank, lora_alpha=alpha)
    layer.build(x.shape)
    layer.set_weights([weights, a, b])
    watched = tf.Variable(x, dtype=tf.float32)
    with tf.GradientTape() as tape:
        out = layer(watched)
    grads = tape.gradient(out, [watched, *layer.trainable_weights], tf.cast(grad_out, tf.float32))

    own = {"weights": weights, "a": a, "b": b, "alpha": float(alpha)}
    assert_allclose(reference("lora", "lora_merge")(**own), layer.kernel, atol=1e-5)
    assert_allclose(reference("lora", "lora_forward")(x=x, **own), out, atol=1e-4)
    got = reference("lora", "lora_backward")(x=x, grad_out=grad_out, **own)
    for grad, keras in zip(got, grads, strict=True):
        assert_allclose(grad, keras, atol=1e-4)


@pytest.mark.parametrize("shape", [(7, 3), (1, 4), (5, 1)])
def test_quantization_is_that_of_a_dense_layer(shape):
    weights = np.random.default_rng(0).normal(size=shape)
    layer = tf.keras.layers.Dense(shape[1], use_bias=False)
    layer.build((None, shape[0]))
    layer.set_weights([weights])
    layer.quantize("int8")
    codes, scales = reference("quantization", "quantize_int8")(weights=weights)
    assert_array_equal(codes, layer.kernel)
    assert_allclose(scales, 1 / layer.kernel_scale.numpy(), rtol=1e-5)

    # Keras quantizes each row of x too, which loses nothing of -1, 0 and 1.
    x = np.random.default_rng(1).integers(-1, 2, (6, shape[0])).astype(float)
    got = reference("quantization", "quantized_matmul")(x=x, codes=codes, scales=scales)
    assert_allclose(got, layer(x), atol=1e-5)


@pytest.mark.parametrize("end_token", [None, 0, 2])
@pytest.mark.parametrize("width", [9, 27, 100])
def test_a_beam_that_drops_nothing_early_finds_the_best_of_all_texts(width, end_token):
    prefixes = [text for length in range(3) for text in product(range(3), repeat=length)]
    table = np.random.default_rng(0).dirichlet(np.ones(3), len(prefixes))
    after = dict(zip(prefixes, np.log(table), strict=True))
    texts = {
        text[: text.index(end_token) + 1] if end_token in text else text
        for text in product(range(3), repeat=3)
    }
    scores = {text: sum(after[text[:i]][token] for i, token in enumerate(text)) for text in texts}
    best = sorted(texts, key=scores.get, reverse=True)[:width]

    search = reference("beam_search", "reference")
    beams, _ = search(table=table, width=width, steps=3, end_token=end_token)
    assert [tuple(map(int, tokens)) for tokens, _ in beams] == best
    assert_allclose([score for _, score in beams], [scores[text] for text in best])
