from functools import partial

from hypothesis import strategies as st

from nnkata import check, inputs, tf
from test_attention import attention

HINTS = [
    "Splitting takes three moves: cut the last axis in two, bring the heads next to the batch "
    "axis, and join those two. Merging undoes them, last first. Write down each shape on the way.",
    "To split, go from (batch, time, heads, depth) to (batch, heads, time, depth). That is a swap, "
    "not a reshape. In the layer, project before you split, and call attention just once.",
    "Split with reshape, np.swapaxes(..., 1, 2) and reshape; merge likewise. Give attention "
    "split_heads(x @ weights + bias, heads) for each of the first three pairs, and causal. Merge "
    "its result, and apply the fourth pair.",
]


def split_heads(x, heads):
    return tf.stack([head for sequence in x for head in tf.split(sequence, heads, axis=-1)])


def merge_heads(x, heads):
    return tf.stack([tf.concat(tf.unstack(each), -1) for each in tf.split(x, len(x) // heads)])


def dense(x, weights, bias):
    return tf.nn.bias_add(tf.matmul(x, weights), bias)


def multi_head_attention(x, projections, heads, causal=False):
    query, key, value = (tf.split(dense(x, *pair), heads, axis=-1) for pair in projections[:3])
    each_head = [attention(*own, causal) for own in zip(query, key, value, strict=True)]
    return dense(tf.concat(each_head, axis=-1), *projections[3])


WIDTH = "heads*depth"
MERGED, SPLIT = f"batch time {WIDTH}", "batch*heads time depth"
HEADS = inputs.size("heads")

# Larger weights would let one key take all the attention, which hides mistakes in the scores.
halves = partial(inputs.array, low=-0.5, high=0.5)
tenths = partial(halves, step=0.1)


def four_projections(values):
    return inputs.layers(f"{WIDTH} " * 5, values)


test_split = check(split_heads, x=inputs.array(MERGED, 0, 9, step=1), heads=HEADS).sized((2, 3))
test_split_any_sizes = (
    test_split.but(x=inputs.decimals(MERGED))
    .sized((1, 3), heads=(1, 4))
    .says(
        "split_heads goes wrong for decimals, or for some sizes. Nothing is rounded, and the "
        "result has three axes even where a size is 1."
    )
)
test_merge = check(merge_heads, x=inputs.array(SPLIT, 0, 9, step=1), heads=HEADS).sized((2, 3))
test_merge_any_sizes = (
    test_merge.but(x=inputs.decimals(SPLIT))
    .sized((1, 3), heads=(1, 4))
    .says(
        "merge_heads goes wrong for decimals, or for some sizes. Nothing is rounded, and the "
        "result has three axes even where a size is 1."
    )
)

test_two_heads = check(
    multi_head_attention,
    x=inputs.array(MERGED, -2, 2, step=1),
    projections=four_projections(halves),
    heads=HEADS,
).sized(2, time=(2, 3), depth=(2, 3))
test_causal = test_two_heads.but(causal=True).says(
    "Your result goes wrong with causal=True. In every head of every sequence, token i sees "
    "tokens 0 to i, itself included."
)
test_any_sizes = (
    test_two_heads.but(
        x=inputs.decimals(MERGED, -2, 2), projections=four_projections(tenths), causal=st.booleans()
    )
    .sized((1, 3), time=(1, 4), depth=(1, 2))
    .says(
        "Your result goes wrong for decimals, or for some sizes. The numbers of sequences, tokens "
        "and heads may all differ from depth, and any may be 1."
    )
)
test_long_sequences = test_two_heads.but(causal=st.booleans()).sized(
    batch=1, time=(9, 12), heads=(4, 6), depth=1
)
