import numpy as np
from hypothesis import strategies as st

from nnkata import check, inputs, tf

HINTS = [
    "Do it without a window first. What has to last from one append to the next belongs on self: "
    "the keys, the values and the length. The tokens lie along axis 1.",
    "An empty cache does not know groups or depth yet, so the first append has nothing to join "
    "to. With a window, join first, and then keep the end. How many tokens do the new ones see "
    "between them?",
    "Note new = key.shape[1]. Unless self.length is 0, put the stored arrays in front with "
    "np.concatenate and axis=1. With a window, slice both with [:, -seen:], where seen is "
    "window - 1 + new. Store them, add new to self.length, and return them.",
]


def two_appends(answer, old_key, old_value, key, value):
    cache = answer.KeyValueCache()
    cache.append(old_key, old_value)
    keys, values = cache.append(key, value)
    return {"keys": keys, "values": values, "length": cache.length}


def joined(old_key, old_value, key, value):
    keys, values = tf.concat([old_key, key], axis=1), tf.concat([old_value, value], axis=1)
    return {"keys": keys, "values": values, "length": keys.shape[1]}


def many_appends(answer, appends, window):
    cache = answer.KeyValueCache(window=window)
    keys, values, lengths = [], [], [int(cache.length)]
    for key, value in appends:
        seen_keys, seen_values = cache.append(key, value)
        keys.append(seen_keys.copy())
        values.append(seen_values.copy())
        lengths.append(int(cache.length))
    return {"keys": keys, "values": values, "lengths": lengths}


def seen_by_the_last(pieces, window):
    """All the pieces as one text, from the earliest token that the last piece sees."""
    text = tf.concat(pieces, axis=1)
    position = text.shape[1] - pieces[-1].shape[1]
    return text if window is None else text[:, max(0, position - window + 1) :]


def after_each(appends, window):
    keys, values = map(list, zip(*appends, strict=True))
    counts = range(1, len(appends) + 1)
    return {
        "keys": [seen_by_the_last(keys[:count], window) for count in counts],
        "values": [seen_by_the_last(values[:count], window) for count in counts],
        "lengths": [sum(key.shape[1] for key in keys[:count]) for count in [0, *counts]],
    }


def two_caches(answer, old_key, old_value, key, value):
    cache = answer.KeyValueCache()
    cache.append(old_key, old_value)
    other = answer.KeyValueCache(window=1)
    other.append(key, value)
    keys, values = cache.append(key, value)
    other.append(old_key, old_value)
    return {"keys": keys, "values": values, "length": cache.length}


def a_long_text(answer, prompt_length, later, window):
    text = np.arange(prompt_length + later, dtype=float).reshape(1, -1, 1)
    cache = answer.KeyValueCache(window=window)
    cache.append(text[:, :prompt_length], -text[:, :prompt_length])
    for t in range(prompt_length, prompt_length + later):
        keys, values = cache.append(text[:, t : t + 1], -text[:, t : t + 1])
    return {"seen": keys.shape[1], "key_ends": keys[0, [0, -1], 0], "value_sum": values.sum()}


def end_of_a_long_text(prompt_length, later, window):
    text = tf.reshape(tf.range(prompt_length + later, dtype=tf.float64), (1, -1, 1))
    keys = seen_by_the_last([text[:, :-1], text[:, -1:]], window)[0, :, 0]
    ends = tf.stack([keys[0], keys[-1]])
    return {"seen": len(keys), "key_ends": ends, "value_sum": -tf.reduce_sum(keys)}


def whole(axes):
    return inputs.array(axes, -9, 9, step=1)


def appends(*counts, values=whole):
    """A (key, value) pair for each of these numbers of tokens."""
    pairs = [st.tuples(*[values(f"groups {count} depth")] * 2) for count in counts]
    return st.tuples(*pairs).map(list)


two_pieces = {
    "old_key": whole("groups earlier depth"),
    "old_value": whole("groups earlier depth"),
    "key": whole("groups new depth"),
    "value": whole("groups new depth"),
}

test_two_appends = check(joined, two_appends, **two_pieces).sized((1, 3), groups=2, depth=(2, 3))
test_many_appends = (
    check(
        after_each,
        many_appends,
        appends=appends("first", "second", "third", values=inputs.decimals),
        window=None,
    )
    .sized((1, 3), groups=(1, 3), depth=(1, 2))
    .says(
        "Your cache goes wrong over three appends of decimals. length starts at 0, and each append "
        "returns all the tokens so far, unrounded. No axis of size 1 is dropped."
    )
)
test_a_window = (
    check(after_each, many_appends, appends=appends(1, 1, 1, 1, 1), window=st.integers(2, 4))
    .sized((1, 2))
    .says(
        "Your cache goes wrong with a window, a token at a time. It returns the latest tokens, "
        "oldest first, as many as the window allows. length counts them all."
    )
)
test_a_window_and_several_new_tokens = (
    test_a_window.but(appends=appends("first", "second", "third", "fourth"))
    .sized((1, 5), groups=(1, 2), depth=1)
    .says(
        "Your cache goes wrong when several tokens come at once, with a window. It returns all of "
        "them, after the earlier ones that the first of them sees."
    )
)
test_any_window = (
    test_a_window_and_several_new_tokens.but(window=st.sampled_from([1, 1, 6, 9, 50]))
    .sized((1, 3), groups=1, depth=(1, 2))
    .says(
        "Your cache goes wrong with a window of 1, or a wide one. With 1, no earlier token is "
        "seen. A wide one may reach back past the start of the text."
    )
)
test_two_caches = (
    check(joined, two_caches, **two_pieces)
    .sized((1, 2))
    .says(
        "Your cache goes wrong when another is in use. Each has its own window, keys, values and "
        "length."
    )
)
# Most of these prompts stop just short of a round size, so that the later tokens cross it.
test_a_long_text = check(
    end_of_a_long_text,
    a_long_text,
    prompt_length=st.sampled_from([60, 95, 250, 507, 995, 2043, 4091, 9995]),
    later=st.integers(6, 12),
    window=st.sampled_from([None, None, None, 100]),
).says(
    "Your cache goes wrong for a long text. It has no fixed size, and forgets a token only when "
    "the window says so."
)
