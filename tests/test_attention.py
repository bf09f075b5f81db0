from hypothesis import strategies as st

from nnkata import check, inputs, tf

HINTS = [
    "Two matrix products with your softmax between them. The scores are (queries, keys): get that "
    "right first, without a batch or a mask.",
    "With a batch, .T reverses all three axes, but only the last two should swap. For the mask, "
    "a score is visible if its column number is at most its row number. Replace the others.",
    "Multiply query by np.swapaxes(key, -1, -2) with @, and divide by the root of key.shape[-1]. "
    "np.tri gives the triangle, and np.where puts -1e9 outside it. Then softmax, then @ value.",
]


def attention(query, key, value, causal=False):
    depth = tf.constant(key.shape[-1], tf.float64)
    scores = tf.matmul(query, key, transpose_b=True) / tf.sqrt(depth)
    if causal:
        visible = tf.linalg.band_part(tf.ones(scores.shape, tf.bool), -1, 0)
        scores = tf.where(visible, scores, tf.float64.min)
    return tf.matmul(tf.nn.softmax(scores), value)


def sequences(batch, queries="queries", values=inputs.array, limit=2):
    return check(
        attention,
        query=values(f"{batch} {queries} depth", -limit, limit),
        key=values(f"{batch} keys depth", -limit, limit),
        value=values(f"{batch} keys features"),
    )


test_one_sequence = sequences("").sized((2, 3), depth=(2, 4))
test_a_batch = (
    sequences("batch")
    .sized((2, 3))
    .says(
        "Your result goes wrong for a batch of sequences. Each sequence attends to itself alone, "
        "and only the last two axes take part in the products."
    )
)
test_causal = (
    sequences("", queries="keys")
    .but(causal=True)
    .sized((2, 3), keys=(3, 4))
    .says(
        "Your result goes wrong with the mask. Query i sees keys 0 to i, itself included, and its "
        "weights over those sum to 1."
    )
)
test_a_causal_batch = (
    sequences("batch", queries="keys", values=inputs.decimals)
    .but(causal=True)
    .sized((2, 3))
    .says(
        "Your result goes wrong with the mask on a batch of decimals. Every sequence gets the same "
        "triangle, over its last two axes, and nothing is rounded."
    )
)
test_axes_of_size_one = (
    sequences("...")
    .sized((1, 2), extra_axes=(0, 1))
    .says(
        "Your result goes wrong on the smallest inputs. The same formula holds for one query, key "
        "or feature, and no axis is dropped."
    )
)
test_zero_scores = (
    sequences("...", queries="keys")
    .but(query=inputs.among("... keys depth", [0.0, 0.0, 1.0]), causal=st.booleans())
    .sized((1, 3), extra_axes=(0, 1))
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
        "Your result goes wrong for scores near -1000 or 1000. The softmax must not overflow, and "
        "a hidden key must lose to every visible one, however low."
    )
)
test_long_sequences = (
    sequences("", queries="keys")
    .but(causal=st.booleans())
    .sized(keys=(9, 17), depth=(5, 9), features=1)
)
