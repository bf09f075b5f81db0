from hypothesis import strategies as st

from nnkata import check, inputs, tf
from test_layer_norm import layer_norm
from test_multi_head_attention import HEADS, WIDTH, halves, tenths
from test_transformer_block import block, norm, transformer_block

HINTS = [
    "Follow the five steps with one array, which is (batch, time, width) until the last of them. "
    "The three functions that you need are already imported.",
    "The first time rows of position_table broadcast over the batch. Each block reads what the one "
    "before gave. For the logits, width must meet width, so which way round does the table go?",
    "Add position_table[:time] to embedding(tokens, token_table). Loop with `for norms, "
    "projections, mlp in blocks`. Then take layer_norm(x, *final_norm), and @ token_table.T.",
]


def gpt_forward(tokens, token_table, position_table, blocks, final_norm, heads):
    x = tf.nn.embedding_lookup(token_table, tokens)
    x += tf.nn.embedding_lookup(position_table, tf.range(tokens.shape[1]))
    for each in blocks:
        x = transformer_block(x, *each, heads)
    return tf.einsum("btw,vw->btv", layer_norm(x, *final_norm), token_table)


def stack(fewest, most, values=halves):
    return st.lists(st.tuples(*block(values).values()), min_size=fewest, max_size=most)


def positions(rows):
    return inputs.array(f"{rows} {WIDTH}", -1, 1)


# A normalized row of two numbers is always near 1 and -1, which hides most mistakes.
test_one_block = check(
    gpt_forward,
    tokens=inputs.labels("batch time", classes="vocabulary"),
    token_table=inputs.array(f"vocabulary {WIDTH}", -2, 2, step=1),
    position_table=positions("time"),
    blocks=stack(1, 1),
    final_norm=norm(halves),
    heads=HEADS,
).sized(2, time=3, vocabulary=3)
test_a_short_text = (
    test_one_block.but(position_table=positions("context"))
    .sized(batch=(1, 3), time=(1, 3), context=(4, 6), vocabulary=(4, 6), heads=(1, 2), depth=3)
    .says(
        "Your logits go wrong for a text that is shorter than the context. Its positions still "
        "count from 0, and the other rows of position_table go unused."
    )
)
test_several_blocks = (
    test_one_block.but(blocks=stack(2, 5))
    .sized(batch=1, time=(2, 3), heads=(3, 4), depth=1)
    .says(
        "Your logits go wrong with several blocks. Each reads the previous one's result. Positions "
        "are added once, before them all, and the last norm comes once, after them all."
    )
)
test_axes_of_size_one = (
    test_one_block.but(
        token_table=inputs.decimals(f"vocabulary {WIDTH}"),
        position_table=positions("time") | positions("time+1"),
        blocks=stack(1, 2, tenths),
        final_norm=norm(tenths),
    )
    .sized((1, 2), time=(1, 2), vocabulary=(1, 2))
    .says(
        "Your logits go wrong for decimals in the smallest sizes. One text, token, head or column "
        "is no special case, and no axis is dropped."
    )
)
test_a_long_text = test_one_block.but(position_table=positions("context")).sized(
    batch=1, time=(9, 12), context=12, heads=1, depth=3
)
test_a_large_vocabulary = test_one_block.sized(
    batch=1, time=(1, 2), vocabulary=(17, 24), heads=1, depth=3
)
