from hypothesis import strategies as st

from nnkata import check, inputs, tf

HINTS = [
    "Write the three functions in order. The last one only calls the other two, in a loop, and "
    "keeps a list of the pairs.",
    "zip a list with itself from the second entry on, and you have its pairs. To merge, build a "
    "new list: move on by two tokens after a match, and by one otherwise. Mind the last token.",
    "Counter(zip(tokens, tokens[1:])).most_common(1)[0][0] is the pair. In merge_pair, loop while "
    "i < len(tokens), and compare tuple(tokens[i:i + 2]) with pair. In learn_merges, the new token "
    "is 256 plus the number of merges so far.",
]


def most_frequent_pair(tokens):
    neighbours = tf.constant([tokens[:-1], tokens[1:]], tf.int64)
    # The pairs come in the order of their first appearance, and argmax takes the first in a tie.
    pairs, _, counts = tf.raw_ops.UniqueWithCountsV2(x=neighbours, axis=[1])
    return tuple(pairs[:, tf.argmax(counts)].numpy().tolist())


def merge_pair(tokens, pair, new_token):
    """Search and replace in a text such as "<7><7><5>": from the left, without overlaps."""
    text = tf.strings.regex_replace(spelled(tokens), spelled(pair), spelled([new_token]))
    return [int(token) for token in text.numpy().replace(b"<", b"").split(b">")[:-1]]


def learn_merges(tokens, count):
    merges = []
    for new_token in range(256, 256 + count):
        if len(tokens) < 2:
            break
        merges.append(most_frequent_pair(tokens))
        tokens = merge_pair(tokens, merges[-1], new_token)
    return {"merges": merges, "tokens": tokens}


def spelled(tokens):
    return "".join(f"<{token}>" for token in tokens)


def text(*tokens):
    return inputs.among("length", tokens).map(lambda array: array.tolist())


def joined(*pieces):
    """A text made of whole pieces, so that pairs recur."""
    choices = inputs.among("pieces", range(len(pieces)))
    return choices.map(lambda chosen: [token for index in chosen for token in pieces[index]])


def has_one_winner(tokens):
    pairs = list(zip(tokens, tokens[1:], strict=False))
    counts = sorted(pairs.count(pair) for pair in set(pairs))
    return len(counts) > 1 and counts[-1] > counts[-2]


def one_of(*values):
    return st.sampled_from(values)


# These catch a pair that is packed into one number, or into one string of digits.
lookalikes = st.one_of(text(0, 1, 256, 257), text(1, 11, 111, 50_000))
phrases = joined(b"the ", b"an", b"banana ", b"at ", "\u00e9".encode(), b"\x00\xff", b"...")

test_the_commonest_pair = check(
    most_frequent_pair, tokens=joined([1, 2], [3, 1], [2, 4], [5], [2, 3]).filter(has_one_winner)
).sized((4, 6))
test_ties_and_runs = (
    check(most_frequent_pair, tokens=st.one_of(text(7, 7, 5, 9), joined([7, 7, 7], [5, 9], [9, 2])))
    .sized(length=(2, 7), pieces=(2, 4))
    .says(
        "Your pair is wrong in a tie, a run of one token, or a very short text. Every two "
        "neighbours count, and a tie goes to the pair that first appears earliest."
    )
)
test_large_tokens = (
    check(most_frequent_pair, tokens=lookalikes)
    .sized((8, 30))
    .says(
        "Your pair is wrong for a longer text with other tokens. A token may be 0, or far above "
        "255, and two pairs are the same only if both their tokens are."
    )
)

test_a_merge = check(
    merge_pair,
    tokens=joined([1, 2], [3], [2, 1], [1, 2], [1], [2]),
    pair=one_of((1, 2), (2, 1)),
    new_token=one_of(256, 257, 300),
).sized((3, 5))
test_merging_runs = (
    check(
        merge_pair,
        tokens=joined([7, 7, 7], [7], [5], [7, 7]),
        pair=(7, 7),
        new_token=one_of(256, 300),
    )
    .sized((1, 5))
    .says(
        "Your list goes wrong when the pair is one token twice. Merge from left to right, and use "
        "each token at most once."
    )
)
test_short_texts_and_other_tokens = (
    check(
        merge_pair,
        tokens=text(1, 11, 0, 256),
        pair=one_of((1, 1), (0, 0), (11, 0), (1, 256), (256, 11)),
        new_token=one_of(257, 50_000, 2),
    )
    .sized((0, 5))
    .says(
        "Your list goes wrong for a short text, or other tokens. The text may be empty or lack the "
        "pair, and any integer from 0 up is a token."
    )
)

test_learning = check(learn_merges, tokens=text(97, 98, 110), count=one_of(2, 3)).sized((7, 10))
test_stopping = (
    test_learning.but(count=one_of(0, 1, 2, 5, 300))
    .sized((0, 5))
    .says(
        "Your result goes wrong when count is 0, or the text runs out. Make count merges, even of "
        "pairs that occur once, unless fewer than two tokens are left."
    )
)
test_a_longer_text = check(learn_merges, tokens=phrases, count=one_of(6, 11, 18)).sized((8, 14))
