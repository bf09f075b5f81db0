import numpy as np
from hypothesis import strategies as st

from nnkata import check, inputs, tf
from test_attention import attention

HINTS = [
    "In absorb_block, find the new highest first: one for each query, and never below the old one. "
    "Everything else is measured from it. blockwise_attention is then a loop around that function.",
    "The old total and the old weighted shrink by the same factor. Divide only once, after the "
    "loop. For the mask, a block's columns are keys first, first + 1, and so on, not 0, 1, ...",
    "Multiply both sums by np.exp(highest - new_highest). Add the row sums of np.exp(scores - "
    "new_highest) to one, and that array @ value to the other. Loop over range(0, len(key), "
    "block_size), and compare the block's positions with np.arange(queries)[:, None].",
]


def absorb_block(highest, total, weighted, scores, value):
    # All the earlier keys act as one more key, in front, whose score is the old highest.
    every = tf.concat([highest, scores], axis=1)
    highest = tf.reduce_max(every, axis=1, keepdims=True)
    earlier, own = tf.split(tf.exp(every - highest), [1, -1], axis=1)
    return {
        "highest": highest,
        "total": earlier * total + tf.reduce_sum(own, axis=1, keepdims=True),
        "weighted": earlier * weighted + tf.matmul(own, value),
    }


def blockwise_attention(query, key, value, block_size, causal=False):
    return attention(query, key, value, causal)  # the blocks must make no difference


EXTREMES = [1000.0, -1000.0, 999.5, -999.5, -998.0]

test_a_later_block = check(
    absorb_block,
    highest=inputs.array("queries 1", -2, 2, step=1),
    total=inputs.among("queries 1", [1.5, 2.0, 3.0]),
    weighted=inputs.nonzero("queries features"),
    scores=inputs.array("queries block", -2, 2, step=1),
    value=inputs.array("block features"),
).sized((2, 3))
test_the_first_block = (
    test_a_later_block.but(
        highest=inputs.among("queries 1", [-np.inf]),
        total=inputs.zeros("queries 1"),
        weighted=inputs.zeros("queries features"),
        scores=inputs.mixed(
            inputs.decimals("queries block"), inputs.among("queries block", EXTREMES)
        ),
        value=inputs.decimals("block features"),
    )
    .sized((1, 3))
    .says(
        "absorb_block goes wrong on a first block, where highest is minus infinity and both sums "
        "are 0. Scores may reach 1000 either way, and any size may be 1."
    )
)
test_huge_and_hidden_scores = (
    test_a_later_block.but(
        highest=inputs.among("queries 1", EXTREMES),
        total=inputs.among("queries 1", [1.0, 1.37, 250.0]),
        scores=inputs.among("queries block", [*EXTREMES, -1e9, -1e9]),
    )
    .sized((1, 3))
    .says(
        "absorb_block goes wrong for huge or hidden scores. Never raise e to a power above 0. A "
        "query that sees none of the block keeps its state."
    )
)


def sequence(queries, values=inputs.array):
    return check(
        blockwise_attention,
        query=values(f"{queries} depth", -2, 2),
        key=values("keys depth", -2, 2),
        value=values("keys features"),
        block_size=inputs.size("block"),
    )


test_whole_blocks = sequence("queries").sized((2, 3), keys=4, block=2)
test_any_block_size = (
    sequence("queries", inputs.decimals)
    .but(block_size=st.sampled_from([2, 3, 1, 4, 64]))
    .sized((1, 3), keys=(1, 7))
    .says(
        "Your result goes wrong for some sizes. The last block may be short, block_size may be 1 "
        "or exceed the keys, and every key counts exactly once."
    )
)
test_causal = (
    sequence("keys")
    .but(causal=True)
    .sized((1, 3), keys=(3, 5), block=(1, 4))
    .says(
        "Your result goes wrong with the mask. Query i sees keys 0 to i of the whole sequence, "
        "whichever blocks they fall in."
    )
)
# These reach both ends of the lesson's range, and have rivals close enough to share the weight.
test_huge_scores = (
    test_causal.but(
        query=inputs.among("keys depth", [25.0, -25.0, 24.0, 0.0]),
        key=inputs.among("keys depth", [40.0, -40.0, 40.0, -40.0, 39.95, -39.95]),
        causal=st.sampled_from([True, True, False]),
    )
    .sized(depth=1, keys=(2, 4), block=(1, 3))
    .says(
        "Your result goes wrong for scores near -1000 or 1000. Any real score must beat both the "
        "starting highest and a hidden key's score."
    )
)
test_long_sequences = (
    sequence("keys")
    .but(causal=st.booleans())
    .sized(keys=(9, 20), depth=(4, 6), features=1, block=(1, 24))
)
