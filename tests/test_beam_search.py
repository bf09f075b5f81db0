from operator import itemgetter

import numpy as np
from hypothesis import assume
from hypothesis import strategies as st

from nnkata import check, inputs, tf

HINTS = [
    "Keep a list of (tokens, score) pairs, which starts with just one. Each step builds a fresh "
    "list of candidates from it, and the best of those replace it.",
    "Three loops: over the steps, the beams, and the vocabulary. Sort and cut once a step, when "
    "every beam has added its candidates. A finished beam adds only itself. Mind that the empty "
    "text has no last token, and that `if end_token:` is False for 0.",
    "Start from [([], 0.0)]. If tokens[-1:] == [end_token], append the beam as it is. Otherwise "
    "append (tokens + [token], score + log_probs[token]) for each token. Sort by a function that "
    "returns a pair's score, with reverse=True, and slice with [:width].",
]


def row_after(tokens, table):
    """The row that follows a text: 0 after [], 1 after [0], 2 after [1], and so on, in a ring."""
    row = 0
    for token in tokens:
        row = (row * table.shape[1] + token + 1) % table.shape[0]
    return row


def search(answer, table, width, steps, end_token=None):
    log_probs = np.log(table)

    def model(tokens):
        if not isinstance(tokens, list):
            raise TypeError("next_log_probs takes a list of tokens")
        return log_probs[row_after(tokens, table)]

    ending = {} if end_token is None else {"end_token": end_token}
    beams = answer.beam_search(model, width, steps, **ending)
    return {"beams": beams, "log_probs_unchanged": np.allclose(log_probs, np.log(table))}


def cells_of(text, table):
    return [(row_after(text[:i], table), text[i]) for i in range(len(text))]


def ranked(texts, table):
    """The scores, best first, and whose they are."""
    cells = [cell for text in texts for cell in cells_of(text, table)]
    owners = [number for number, text in enumerate(texts) for _ in text]
    chosen = tf.gather_nd(table, tf.constant(cells))
    scores = tf.math.segment_sum(tf.math.log(chosen), tf.constant(owners))
    return [each.numpy() for each in tf.math.top_k(scores, len(texts))]


def ranked_by_numpy(texts, table):
    """Only for choosing inputs, most of which are thrown away."""
    logs = np.log(table)
    scores = np.array([sum(logs[cell] for cell in cells_of(text, table)) for text in texts])
    return np.sort(scores)[::-1], np.argsort(scores)[::-1]


def rankings(rank, table, width, steps, end_token=None):
    """Each step's candidates and their scores, best first."""
    texts = [[]]
    for _ in range(steps):
        finished = [text for text in texts[:width] if end_token in text]
        growing = [text for text in texts[:width] if end_token not in text]
        texts = finished + [[*text, token] for text in growing for token in range(table.shape[1])]
        scores, order = rank(texts, table)
        texts = [texts[number] for number in order]
        yield texts, scores


def reference(table, width, steps, end_token=None):
    *_, (texts, scores) = rankings(ranked, table, width, steps, end_token)
    return {"beams": list(zip(texts, scores, strict=True))[:width], "log_probs_unchanged": True}


@st.composite
def without_near_ties(draw, arguments, greedy_loses):
    case = {name: draw(strategy) for name, strategy in arguments.items()}
    steps = list(rankings(ranked_by_numpy, **case))
    assume(all((np.diff(scores[: case["width"] + 1]) < -1e-3).all() for _, scores in steps))
    if greedy_loses:  # the best text does not begin with the likeliest token
        assume(steps[-1][0][0][0] != case["table"][0].argmax())
    return case


def searching(greedy_loses=False, **arguments):
    case = st.shared(without_near_ties(arguments, greedy_loses))
    return check(reference, search, **{name: case.map(itemgetter(name)) for name in arguments})


def in_hundredths(weights):
    edges = np.round(100 * weights.cumsum(axis=1) / weights.sum(axis=1, keepdims=True))
    return np.diff(edges, prepend=0) / 100


TABLE = "rows vocabulary"
hundredths = inputs.among(TABLE, range(3, 32)).map(in_hundredths)
any_token = inputs.labels("", "vocabulary").map(int)

test_two_steps = searching(
    greedy_loses=True, table=hundredths, width=st.just(2), steps=st.just(2)
).sized(rows=4, vocabulary=3)
test_more_steps = (
    searching(greedy_loses=True, table=hundredths, width=st.integers(2, 3), steps=st.integers(3, 4))
    .sized(rows=7, vocabulary=3)
    .says(
        "Your beams go wrong after more than two steps. The model reads a beam's whole text, a "
        "score adds up all its tokens, and each step keeps just the width best."
    )
)
test_any_width = (
    searching(table=hundredths, width=st.sampled_from([1, 1, 3, 5, 10]), steps=st.integers(1, 3))
    .sized(rows=7, vocabulary=(1, 3))
    .says(
        "Your beams go wrong for a very narrow, wide or short search. The same two rules hold. "
        "With fewer candidates than width, keep each once, and add nothing."
    )
)
test_an_end_token = (
    searching(
        table=hundredths,
        width=st.integers(2, 3),
        steps=st.integers(3, 4),
        end_token=st.integers(1, 2),
    )
    .sized(rows=7, vocabulary=3)
    .says(
        "Your beams go wrong with an end token. A finished beam keeps its tokens and its score, "
        "and competes with the other candidates at every later step."
    )
)
test_ending_with_token_0 = (
    searching(
        table=hundredths, width=st.integers(1, 5), steps=st.integers(2, 5), end_token=st.just(0)
    )
    .sized(rows=7, vocabulary=(1, 3))
    .says(
        "Your beams go wrong when end_token is 0. It ends a text like any other, and the search "
        "must cope when every beam has finished early."
    )
)
test_very_unlikely_texts = (
    searching(
        table=inputs.confident(
            inputs.one_hot(TABLE), inputs.magnitudes(TABLE, 1e-300, 1e-150, signed=False)
        ),
        width=st.integers(6, 9),
        steps=st.just(3),
    )
    .sized(rows=7, vocabulary=2)
    .says(
        "Your beams go wrong for very unlikely texts. Their probabilities round to 0, but their "
        "scores still differ, and a place that is free goes to the best of them."
    )
)
test_a_large_search = (
    searching(
        table=inputs.normalized(inputs.decimals(TABLE, 0.1, 1).map(lambda weights: weights**4)),
        width=st.integers(2, 6),
        steps=st.integers(5, 12),
        end_token=st.none() | any_token,
    )
    .sized(rows=13, vocabulary=(4, 11))
    .says(
        "Your beams go wrong in a longer search with more tokens. Every token may extend every "
        "unfinished beam, at every step, and no score is rounded."
    )
)
