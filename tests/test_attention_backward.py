from hypothesis import strategies as st

from nnkata import check, inputs, tf

HINTS = [
    "Work out the weights as in attention, mask included. Then take the lesson's three steps in "
    "order. weights, grad_weights and grad_score are all (queries, keys).",
    "A sum over the keys j is a plain matrix product. A sum over the queries i needs its "
    "(queries, keys) table turned round first. average is a sum along the last axis, which it "
    "keeps.",
    "With swap(a) for np.swapaxes(a, -1, -2): grad_value is swap(weights) @ grad_out, and "
    "grad_weights is grad_out @ swap(value). After the softmax step, grad_query is "
    "grad_score @ key / root, and grad_key is swap(grad_score) @ query / root.",
]


def attention_backward(query, key, value, grad_out, causal=False):
    depth = tf.constant(key.shape[-1], tf.float64)
    with tf.GradientTape() as tape:
        tape.watch([query, key, value])
        scores = tf.matmul(query, key, transpose_b=True) / tf.sqrt(depth)
        if causal:
            visible = tf.linalg.band_part(tf.ones(scores.shape, tf.bool), -1, 0)
            scores = tf.where(visible, scores, tf.float64.min)
        out = tf.matmul(tf.nn.softmax(scores), value)
    wanted = {"grad_query": query, "grad_key": key, "grad_value": value}
    return tape.gradient(out, wanted, output_gradients=grad_out)


def sequences(batch, queries="queries", values=inputs.array):
    return check(
        attention_backward,
        query=values(f"{batch} {queries} depth", -2, 2),
        key=values(f"{batch} keys depth", -2, 2),
        value=values(f"{batch} keys features"),
        grad_out=values(f"{batch} {queries} features"),
    )


test_one_sequence = sequences("").sized((2, 3))
test_a_batch = (
    sequences("batch")
    .sized((2, 3), features=2)
    .says(
        "Your result goes wrong for a batch of sequences. Each has gradients of its own, and only "
        "the last two axes take part in the products and sums."
    )
)
test_causal = (
    sequences("", queries="keys")
    .but(causal=True)
    .sized((2, 3), keys=(3, 4))
    .says(
        "Your result goes wrong with the mask. The weights must be those of the forward pass: "
        "query i sees keys 0 to i, and its weights over those sum to 1."
    )
)
test_a_causal_batch = (
    sequences("batch", queries="keys", values=inputs.decimals)
    .but(causal=True, grad_out=inputs.magnitudes("batch keys features", 1e-3, 1e3))
    .sized(2, keys=(2, 3))
    .says(
        "Your result goes wrong with the mask on a batch of decimals, large and small. Every "
        "sequence gets the same triangle, and nothing is rounded or clipped."
    )
)
test_axes_of_size_one = (
    sequences("...")
    .sized((1, 2), extra_axes=(0, 1))
    .says(
        "Your result goes wrong on the smallest inputs. The same formulas hold for one query, key "
        "or feature, and no axis is dropped."
    )
)
test_zero_scores = (
    sequences("...", queries="keys")
    .but(query=inputs.among("... keys depth", [0.0, 0.0, 1.0]), causal=st.booleans())
    .sized((1, 2), keys=(1, 3), extra_axes=(0, 1))
    .says(
        "Your result goes wrong on short sequences with scores of 0. They count like any others: "
        "only causal and a key's position decide whether it is hidden."
    )
)
# These reach both ends of the lesson's range, and have rivals close enough to share the weight.
test_huge_scores = (
    test_causal.but(
        query=inputs.among("keys depth", [25.0, -25.0, 24.0, -10.0]),
        key=inputs.among("keys depth", [40.0, -40.0, 40.0, -40.0, 39.95, -39.95]),
        causal=st.sampled_from([True, True, True, False]),
    )
    .sized(depth=1)
    .says(
        "Your result goes wrong for scores near -1000 or 1000. The softmax must not overflow, a "
        "weight may be exactly 0, and a hidden key must lose to every visible one."
    )
)
test_long_sequences = (
    sequences("", queries="keys")
    .but(causal=st.booleans())
    .sized(keys=(8, 9), depth=(4, 5), features=1)
)
