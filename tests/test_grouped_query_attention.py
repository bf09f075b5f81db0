import numpy as np
from hypothesis import strategies as st

from nnkata import check, inputs, tf

HINTS = [
    "Once each head has a copy of its group's keys and values, this is attention with the heads "
    "for a batch. Only the mask is new: one table, (queries, keys), that all heads share.",
    "For the mask, make a table of how far back each key lies: a column of the queries' positions "
    "minus a row of the keys'. A key is visible if that is 0 or more, and less than any window.",
    "Use np.repeat with heads // groups and axis=0 on key and value. The distances are "
    "np.arange(keys - queries, keys)[:, None] - np.arange(keys). np.where puts -1e9 in place of "
    "the hidden scores. Then softmax, then @ the values.",
]


def grouped_query_attention(query, key, value, window=None):
    (heads, queries, depth), (groups, keys, _) = query.shape, key.shape
    group_of_head = tf.constant([head * groups // heads for head in range(heads)])
    key, value = tf.gather(key, group_of_head), tf.gather(value, group_of_head)
    scores = tf.matmul(query, key, transpose_b=True) / tf.sqrt(tf.constant(depth, tf.float64))
    reach = -1 if window is None else min(window, keys) - 1
    visible = tf.linalg.band_part(tf.ones((keys, keys), tf.bool), reach, 0)[-queries:]
    return tf.matmul(tf.nn.softmax(tf.where(visible, scores, tf.float64.min)), value)


def a_long_text(answer, query, key, value, copies):
    keys, values = np.repeat(key, copies, axis=1), np.repeat(value, copies, axis=1)
    return answer.grouped_query_attention(query, keys, values)


def over_copies(query, key, value, copies):
    keys, values = tf.repeat(key, copies, axis=1), tf.repeat(value, copies, axis=1)
    return grouped_query_attention(query, keys, values)


def arrays(heads="heads", queries="queries", keys="keys", values=inputs.array):
    return {
        "query": values(f"{heads} {queries} depth", -2, 2),
        "key": values(f"groups {keys} depth", -2, 2),
        "value": values(f"groups {keys} depth"),
    }


test_a_whole_text = check(grouped_query_attention, **arrays(queries="keys")).sized(
    heads=4, groups=2, keys=(2, 3), depth=(2, 3)
)
test_fewer_queries_than_keys = (
    check(grouped_query_attention, **arrays())
    .sized(heads=2, groups=(1, 2), queries=(1, 3), keys=(4, 5), depth=2)
    .says(
        "Your result goes wrong for two heads with fewer queries than keys. The queries stand at "
        "the last positions, so the last one sees every key."
    )
)
test_a_window = (
    test_fewer_queries_than_keys.but(window=st.integers(2, 4))
    .sized(queries=(1, 4), depth=1)
    .says(
        "Your result goes wrong with a window. Each query has its own, which ends at its position "
        "and counts that position as one of its keys."
    )
)
test_any_groups = (
    check(grouped_query_attention, **arrays("groups*members", values=inputs.decimals))
    .sized((1, 3), queries=(1, 2), keys=(2, 3), depth=(1, 2))
    .says(
        "Your result goes wrong for some numbers of heads and groups, on decimals. Each group "
        "serves a run of neighbouring heads, which may be one head or all. Nothing is rounded."
    )
)
test_the_smallest_cases = (
    check(grouped_query_attention, **arrays("groups*members", keys="earlier+queries"))
    .but(
        query=inputs.among("groups*members queries depth", [0.0, 0.0, 1.0]),
        window=st.sampled_from([1, 1, 2, 3, 50, None]),
    )
    .sized((1, 2), earlier=(0, 1))
    .says(
        "Your result goes wrong on the smallest inputs. A window may be 1, or longer than the "
        "text. A score of 0 counts like any other, and no axis is dropped."
    )
)
# These reach both ends of the lesson's range, and have rivals close enough to share the weight.
test_huge_scores = (
    test_a_window.but(
        query=inputs.among("heads queries depth", [25.0, -25.0, 24.0, -10.0]),
        key=inputs.among("groups keys depth", [40.0, -40.0, 40.0, -40.0, 39.95, -39.95]),
        window=st.sampled_from([None, 1, 2]),
    )
    .sized(queries=(3, 4), keys=4)
    .says(
        "Your result goes wrong for scores near -1000 or 1000. The softmax must not overflow, and "
        "a hidden key must lose to every visible one, however low."
    )
)
test_many_queries = (
    test_a_window.but(window=st.sampled_from([None, 5, 8]))
    .sized(heads=1, groups=1, queries=(5, 9), keys=(9, 12), depth=(4, 5))
    .says("Your result goes wrong for more queries and a larger depth. The same rules hold there.")
)
test_a_long_text = (
    check(over_copies, a_long_text, **arrays(), copies=st.sampled_from([20, 40, 80, 300]))
    .sized(heads=2, groups=1, queries=(1, 2), keys=4, depth=1)
    .says(
        "Your result goes wrong for a long text. Without a window, a query sees every key up to "
        "its own, however many there are."
    )
)
