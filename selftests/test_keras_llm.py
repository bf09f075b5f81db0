"""The references for a modern language model's parts, against Keras's layers and plain formulas."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from nnkata import tf
from references import reference, solution

TIME, WIDTH, DEPTH, HIDDEN, VOCABULARY = 7, 5, 6, 3, 9
HEADS_AND_GROUPS = [(6, 2), (3, 1), (2, 2)]
PIECES = [slice(0, 3), slice(3, 4), slice(4, 5), slice(5, TIME)]


@pytest.fixture
def normal():
    random = np.random.default_rng(0)
    return lambda *shape: random.normal(scale=0.5, size=shape)


def random_mlp(normal):
    return [normal(WIDTH, HIDDEN), normal(WIDTH, HIDDEN), normal(HIDDEN, WIDTH)]


def applied(kind, x, weights, **options):
    layer = kind(dtype="float64", **options)
    layer.build(x.shape)
    layer.set_weights([weights])
    return layer(x).numpy()


def dense(x, weights, **options):
    kind = tf.keras.layers.Dense
    return applied(kind, x, weights, units=weights.shape[1], use_bias=False, **options)


def keras_rms_norm(x, gamma, **options):
    return applied(tf.keras.layers.RMSNormalization, x, gamma, **options)


def keras_swiglu(x, gate, up, down):
    return dense(dense(x, gate, activation="silu") * dense(x, up), down)


def keras_attention(query, key, value, window=None):
    """A whole text through GroupQueryAttention, with dense layers that change nothing."""
    (heads, time, depth), groups = query.shape, len(key)
    rows = [np.hstack(list(each))[np.newaxis] for each in (query, value, key)]
    layer = tf.keras.layers.GroupQueryAttention(
        depth, heads, groups, use_bias=False, dtype="float64"
    )
    layer.build(*(each.shape for each in rows))
    sizes = [heads * depth, groups * depth, groups * depth, heads * depth]
    layer.set_weights(
        [np.eye(size).reshape(w.shape) for size, w in zip(sizes, layer.weights, strict=True)]
    )
    recent = None if window is None else ~np.tri(time, k=-window, dtype=bool)[np.newaxis]
    out = layer(*rows, attention_mask=recent, use_causal_mask=True)
    return np.stack(np.hsplit(out.numpy()[0], heads))


def turned_by_a_matrix(x, start=0, base=10000.0):
    """One matrix turns a row on by one position, so its powers reach every position."""
    _, time, depth = x.shape
    speeds = np.geomspace(1, 1 / base, depth // 2, endpoint=False)
    cos, sin = np.diag(np.cos(speeds)), np.diag(np.sin(speeds))
    turn = np.block([[cos, sin], [-sin, cos]])
    return np.stack([x[:, t] @ np.linalg.matrix_power(turn, start + t) for t in range(time)], 1)


def keras_llama(tokens, table, layers, final_gamma, output, depth, base, epsilon):
    x = table[tokens]
    for (first, second), projections, mlp in layers:
        normalized = keras_rms_norm(x, first, epsilon=epsilon)
        query, key, value = (
            np.stack(np.hsplit(dense(normalized, weights), weights.shape[1] // depth))
            for weights in projections[:3]
        )
        query, key = turned_by_a_matrix(query, base=base), turned_by_a_matrix(key, base=base)
        x = x + dense(np.hstack(list(keras_attention(query, key, value))), projections[3])
        x = x + keras_swiglu(keras_rms_norm(x, second, epsilon=epsilon), *mlp)
    return dense(keras_rms_norm(x, final_gamma, epsilon=epsilon), output)


def random_model(normal, heads, groups):
    def layer():
        projections = [normal(WIDTH, count * DEPTH) for count in (heads, groups, groups)]
        projections.append(normal(heads * DEPTH, WIDTH))
        return [1 + normal(WIDTH), 1 + normal(WIDTH)], projections, random_mlp(normal)

    return {
        "table": normal(VOCABULARY, WIDTH),
        "layers": [layer(), layer()],
        "final_gamma": 1 + normal(WIDTH),
        "output": normal(WIDTH, VOCABULARY),
        "depth": DEPTH,
    }


@pytest.mark.parametrize("shape", [(3,), (5, 1), (2, 4, 3)])
@pytest.mark.parametrize("options", [{}, {"epsilon": 0.1}])
def test_rms_norm(normal, shape, options):
    x, gamma = normal(*shape) / 100, normal(shape[-1])  # so small that the default epsilon shows
    got = reference("rms_norm", "rms_norm")(x=x, gamma=gamma, **options)
    assert_allclose(got, keras_rms_norm(x, gamma, **options), atol=1e-6)


@pytest.mark.parametrize("shape", [(2, 5, 8), (1, 1, 2)])
@pytest.mark.parametrize("options", [{}, {"start": 3, "base": 10.0}, {"start": 9990, "base": 1e6}])
def test_rotary_positions(normal, shape, options):
    x = normal(*shape)
    got = reference("rotary_positions", "rotate_by_position")(x=x, **options)
    assert_allclose(got, turned_by_a_matrix(x, **options), atol=1e-9)


def test_rotary_scores_depend_only_on_distance(normal):
    rotate = reference("rotary_positions", "rotate_by_position")
    query, key = normal(2, TIME, DEPTH), normal(2, TIME, DEPTH)
    early, late = (rotate(x=query, start=at) @ rotate(x=key, start=at).mT for at in (0, 100))
    assert_allclose(early, late, atol=1e-9)


@pytest.mark.parametrize("shape", [(TIME, WIDTH), (2, TIME, WIDTH)])
def test_swiglu(normal, shape):
    x, (gate, up, down) = normal(*shape), random_mlp(normal)
    got = reference("swiglu", "swiglu")(x=x, gate=gate, up=up, down=down)
    assert_allclose(got, keras_swiglu(x, gate, up, down), atol=1e-9)


@pytest.mark.parametrize(("heads", "groups"), HEADS_AND_GROUPS)
@pytest.mark.parametrize("window", [None, 1, 3, 20])
def test_grouped_query_attention(normal, heads, groups, window):
    query, key, value = (normal(count, TIME, DEPTH) for count in (heads, groups, groups))
    expected = keras_attention(query, key, value, window)
    attend = reference("grouped_query_attention", "grouped_query_attention")
    for queries in (TIME, 3, 1):
        got = attend(query=query[:, -queries:], key=key, value=value, window=window)
        assert_allclose(got, expected[:, -queries:], atol=1e-6)


@pytest.mark.parametrize("window", [None, 1, 2, 4, 20])
def test_a_cache_returns_just_what_attention_over_the_whole_text_needs(normal, window):
    query, key, value = (normal(count, TIME, DEPTH) for count in (4, 2, 2))
    expected = keras_attention(query, key, value, window)
    appends = [(key[:, piece], value[:, piece]) for piece in PIECES]
    keys, values, lengths = reference("kv_cache", "after_each")(appends=appends, window=window)
    assert list(lengths) == [0, *(piece.stop for piece in PIECES)]
    attend = reference("grouped_query_attention", "grouped_query_attention")
    for piece, seen_keys, seen_values in zip(PIECES, keys, values, strict=True):
        got = attend(query=query[:, piece], key=seen_keys, value=seen_values, window=window)
        assert_allclose(got, expected[:, piece], atol=1e-6)
        seen = [j for j in range(piece.stop) if window is None or piece.start - j < window]
        assert_array_equal(seen_keys, key[:, seen])


@pytest.mark.parametrize(("heads", "groups"), HEADS_AND_GROUPS)
def test_decoder_step(normal, heads, groups):
    tokens = np.random.default_rng(1).integers(VOCABULARY, size=TIME)
    model = random_model(normal, heads, groups) | {"base": 100.0, "epsilon": 0.01}
    expected = keras_llama(tokens, **model)[[piece.stop - 1 for piece in PIECES]]
    pieces = [tokens[piece] for piece in PIECES]
    [got] = reference("decoder_step", "after_each_piece")(pieces=pieces, **model)
    assert_allclose(got, expected, atol=1e-5)
    decoder = solution("decoder_step").Decoder(**model)
    assert_allclose([decoder.step(piece) for piece in pieces], expected, atol=1e-5)


def test_a_decoder_keeps_float32(normal):
    model = random_model(lambda *shape: normal(*shape).astype(np.float32), heads=4, groups=2)
    decoder = solution("decoder_step").Decoder(**model)
    assert [decoder.step(np.array(piece)).dtype for piece in ([1, 2], [3])] == [np.float32] * 2


@pytest.mark.parametrize("k", [1, 2, 4])
def test_a_mixture_renormalizes_the_highest_shares_of_a_softmax_over_all_experts(normal, k):
    x, router = normal(TIME, WIDTH), normal(WIDTH, 4)
    experts = [random_mlp(normal) for _ in range(4)]
    shares = dense(x, router, activation="softmax")
    shares[shares < np.sort(shares)[:, [-k]]] = 0
    gates = shares / shares.sum(axis=1, keepdims=True)
    expected = sum(gates[:, [e]] * keras_swiglu(x, *expert) for e, expert in enumerate(experts))
    routing = {"x": x, "router": router, "k": k}
    assert_allclose(reference("mixture_of_experts", "route_tokens")(**routing), gates, atol=1e-9)
    got = reference("mixture_of_experts", "mixture_of_experts")(experts=experts, **routing)
    assert_allclose(got, expected, atol=1e-9)
