"""The references for the transformer's parts, against Keras's own layers and ops."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from nnkata import tf
from references import reference, solution

BATCH, TIME, HIDDEN, VOCABULARY, CONTEXT = 2, 5, 7, 9, 8
HEADS_AND_DEPTHS = [(3, 4), (1, 3), (4, 1)]


@pytest.fixture
def normal():
    random = np.random.default_rng(0)
    return lambda *shape: random.normal(scale=0.5, size=shape)


def random_block(normal, width):
    norms = [(1 + normal(width), normal(width)) for _ in range(2)]
    projections = [(normal(width, width), normal(width)) for _ in range(4)]
    mlp = [(normal(width, HIDDEN), normal(HIDDEN)), (normal(HIDDEN, width), normal(width))]
    return norms, projections, mlp


def applied(kind, x, weights, **options):
    layer = kind(dtype="float64", **options)
    layer.build(x.shape)
    layer.set_weights(weights)
    return layer(x)


def keras_attention(x, projections, heads, causal):
    layer = tf.keras.layers.MultiHeadAttention(heads, x.shape[-1] // heads, dtype="float64")
    layer.build(x.shape, x.shape)
    # Keras holds the same numbers in the same order, with an axis for the heads.
    arrays = [array for pair in projections for array in pair]
    layer.set_weights([a.reshape(w.shape) for a, w in zip(arrays, layer.weights, strict=True)])
    return layer(x, x, use_causal_mask=causal)


def keras_block(x, norms, projections, mlp, heads):
    layers = tf.keras.layers
    x = x + keras_attention(
        applied(layers.LayerNormalization, x, norms[0]), projections, heads, causal=True
    )
    hidden = applied(
        layers.Dense,
        applied(layers.LayerNormalization, x, norms[1]),
        mlp[0],
        units=HIDDEN,
        activation=lambda z: tf.keras.activations.gelu(z, approximate=True),
    )
    return x + applied(layers.Dense, hidden, mlp[1], units=x.shape[-1])


@pytest.mark.parametrize(("heads", "depth"), HEADS_AND_DEPTHS)
@pytest.mark.parametrize("causal", [False, True])
def test_multi_head_attention(normal, heads, depth, causal):
    x, (_, projections, _) = normal(BATCH, TIME, heads * depth), random_block(normal, heads * depth)
    arguments = {"x": x, "projections": projections, "heads": heads, "causal": causal}
    got = reference("multi_head_attention", "multi_head_attention")(**arguments)
    assert_allclose(got, keras_attention(**arguments), atol=1e-5)


def test_splitting_and_merging_are_each_others_backward_pass(normal):
    # A linear map's backward pass is its transpose, which leaves this dot product the same.
    own = solution("multi_head_attention")
    merged, split = normal(BATCH, TIME, 3 * 4), normal(BATCH * 3, TIME, 4)
    assert_allclose(
        np.vdot(own.split_heads(merged, 3), split), np.vdot(merged, own.merge_heads(split, 3))
    )


@pytest.mark.parametrize(("heads", "depth"), HEADS_AND_DEPTHS)
def test_transformer_block(normal, heads, depth):
    x = normal(BATCH, TIME, heads * depth)
    norms, projections, mlp = random_block(normal, heads * depth)
    arguments = {"x": x, "norms": norms, "projections": projections, "mlp": mlp, "heads": heads}
    got = reference("transformer_block", "transformer_block")(**arguments)
    assert_allclose(got, keras_block(**arguments), atol=1e-5)


@pytest.mark.parametrize("time", [TIME, CONTEXT])
def test_gpt_forward(normal, time):
    layers, heads, width = tf.keras.layers, 3, 12
    tokens = np.random.default_rng(1).integers(VOCABULARY, size=(BATCH, time))
    token_table, position_table = normal(VOCABULARY, width), normal(CONTEXT, width)
    blocks = [random_block(normal, width) for _ in range(2)]
    final_norm = (1 + normal(width), normal(width))

    def looked_up(indices, table):
        return applied(layers.Embedding, indices, [table], input_dim=len(table), output_dim=width)

    x = looked_up(tokens, token_table) + looked_up(np.arange(time), position_table)
    for block in blocks:
        x = keras_block(x, *block, heads)
    x = applied(layers.LayerNormalization, x, final_norm)
    expected = applied(layers.Dense, x, [token_table.T], units=VOCABULARY, use_bias=False)
    got = reference("gpt_forward", "gpt_forward")(
        tokens=tokens,
        token_table=token_table,
        position_table=position_table,
        blocks=blocks,
        final_norm=final_norm,
        heads=heads,
    )
    assert_allclose(got, expected, atol=1e-5)


def keras_one_head(query, key, value, causal=False):
    heads = [tf.constant(array[np.newaxis, :, np.newaxis]) for array in (query, key, value)]
    return tf.keras.ops.dot_product_attention(*heads, is_causal=causal)[0, :, 0]


@pytest.mark.parametrize("block_size", [1, 2, 8])
def test_absorbing_every_block_gives_dot_product_attention(normal, block_size):
    query, key, value = normal(3, 4), normal(TIME, 4), normal(TIME, 4)
    absorb = reference("blockwise_attention", "absorb_block")
    highest, total, weighted = np.full((3, 1), -np.inf), np.zeros((3, 1)), np.zeros((3, 4))
    for first in range(0, TIME, block_size):
        block = slice(first, first + block_size)
        scores = query @ key[block].T / 2
        highest, total, weighted = absorb(
            highest=highest, total=total, weighted=weighted, scores=scores, value=value[block]
        )
    assert_allclose(weighted / total, keras_one_head(query, key, value), atol=1e-6)


@pytest.mark.parametrize(("queries", "causal"), [(3, False), (TIME, True)])
def test_blockwise_attention(normal, queries, causal):
    arguments = {"query": normal(queries, 4), "key": normal(TIME, 4), "value": normal(TIME, 4)}
    blockwise = reference("blockwise_attention", "blockwise_attention")
    got = blockwise(**arguments, block_size=2, causal=causal)
    assert_allclose(got, keras_one_head(**arguments, causal=causal), atol=1e-6)
