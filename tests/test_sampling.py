from operator import itemgetter

import numpy as np
from hypothesis import strategies as st

from nnkata import check, inputs, tf

HINTS = [
    "Take one setting at a time. Both cuts are easy once the tokens are sorted, likeliest first. "
    "Keep their positions, so that you can put the probabilities back in the tokens' own order.",
    "In sorted order, top_k is a slice. For top_p, a token stays if the tokens before it add up to "
    "less than top_p. In sample_token, sort nothing: count the totals that are not above the draw.",
    "order = np.argsort(-logits)[:top_k] works for None too. Let p be the softmax of those logits "
    "over temperature. Zero p where np.cumsum(p) - p >= top_p, renormalize, and assign it to "
    "result[order]. In sample_token, cap the count at np.flatnonzero(probabilities)[-1].",
]


def next_token_probabilities(logits, temperature=1.0, top_k=None, top_p=1.0):
    size = len(logits)
    best, tokens = tf.math.top_k(logits / temperature, min(top_k or size, size))
    if top_p < 1:
        is_needed = tf.cumsum(tf.nn.softmax(best), exclusive=True) < top_p
        best, tokens = best[is_needed], tokens[is_needed]
    return tf.scatter_nd(tokens[:, None], tf.nn.softmax(best), [size])


def sample_token(probabilities, draw):
    first_above = tf.searchsorted(tf.cumsum(probabilities), [draw], side="right", out_type=tf.int64)
    return tf.minimum(first_above[0], tf.reduce_max(tf.where(probabilities > 0)))


def is_clear_cut(logits, temperature=1.0, top_k=None, top_p=1.0):
    """The lesson's promise: no cut falls between equal logits, or hangs on rounding."""
    ranked = np.sort(logits)[::-1]
    weights = np.exp((ranked[:top_k] - ranked[0]) / temperature)
    cuts = [len(weights)]
    if top_p < 1:
        totals = np.cumsum(weights) / weights.sum()
        if np.abs(totals - top_p).min() < 1e-6:
            return False
        cuts.append(np.sum(totals < top_p) + 1)
    return all(cut == len(ranked) or ranked[cut - 1] > ranked[cut] for cut in cuts)


def settings(**arguments):
    cases = st.shared(st.fixed_dictionaries(arguments).filter(lambda case: is_clear_cut(**case)))
    parts = {name: cases.map(itemgetter(name)) for name in arguments}
    return check(next_token_probabilities, **parts)


def one_of(*values):
    return st.sampled_from(values)


def shuffled(*gaps):
    """Logits that all differ, evenly spaced around 0, in any order."""
    ranks = inputs.permutation("vocabulary")
    return st.builds(lambda rank, gap: (rank - len(rank) // 2) * gap, ranks, one_of(*gaps))


@st.composite
def sixteenths(draw):
    """Probabilities whose running totals are exact, with zeros at either end and in between."""
    ends = draw(inputs.among("vocabulary-1", [0, 4, 8, 16, 12, 0, 16, 1, 10]))
    return np.diff(np.sort(ends), prepend=0, append=16) / 16


@st.composite
def barely_short(draw):
    """Probabilities that add up to just under 1, some of which are tiny, or 0."""
    tiny = draw(inputs.among("vocabulary", [0.0, 0.0, 0.0, 1e-12]))
    return np.maximum(draw(sixteenths()) * (1 - 1e-8), tiny)


test_temperature = settings(
    logits=inputs.array("vocabulary", -2, 2), temperature=one_of(0.5, 2.0, 4.0, 0.25)
).sized((3, 4))
test_top_k = (
    settings(logits=shuffled(0.5, 1.0), top_k=one_of(2, 3, 1))
    .sized((4, 5))
    .says(
        "Your probabilities go wrong with top_k. Exactly that many tokens stay, the likeliest, "
        "each in its own place, and they add up to 1."
    )
)
test_top_p = (
    settings(logits=shuffled(0.5, 1.0), top_p=one_of(0.75, 0.5, 0.9, 0.8, 0.3))
    .sized((4, 5))
    .says(
        "Your probabilities go wrong with top_p. Keep tokens, likeliest first, up to and including "
        "the one that brings their sum to top_p. Then renormalize."
    )
)
test_all_three_settings = (
    settings(
        logits=shuffled(0.5, 0.25),
        temperature=one_of(0.5, 2.0, 0.7),
        top_k=one_of(3, 4, 5),
        top_p=one_of(0.75, 0.6, 0.9, 0.8),
    )
    .sized((6, 8))
    .says(
        "Your probabilities go wrong when the settings act together. Temperature comes first, then "
        "top_k, then top_p, and each works on probabilities that add up to 1."
    )
)
test_extreme_settings = (
    settings(
        logits=st.one_of(
            inputs.among("vocabulary", [0.0, 1.0, -2.0]),
            inputs.array("vocabulary", -1, 1, near=99),
            inputs.among("vocabulary", [100.0, 99.99, -100.0]),
        ),
        temperature=one_of(0.01, 1.0, 0.01, 100.0),
        top_k=one_of(None, 1, 2, 4, 50),
        top_p=one_of(1.0, 1e-9, 0.999, 1.0, 0.6),
    )
    .sized((1, 5))
    .says(
        "Your probabilities go wrong at an extreme. Logits may be equal or huge, top_k may exceed "
        "the vocabulary, and one token always stays. Nothing may overflow."
    )
)
test_a_large_vocabulary = (
    settings(
        logits=shuffled(0.0123, 0.0567, 0.21),
        top_k=one_of(None, 50, None, 65),
        top_p=one_of(1.0, 0.95, 0.999, 0.4321),
    )
    .sized((66, 80))
    .says(
        "Your probabilities go wrong for a large vocabulary. Only top_k and top_p drop tokens, "
        "however unlikely these are, and nothing is rounded."
    )
)

# These totals are tenths, and no draw is.
test_a_draw = check(
    sample_token,
    probabilities=inputs.probabilities("vocabulary"),
    draw=one_of(0.45, 0.25, 0.65, 0.05, 0.85, 0.95, 0.35),
).sized((3, 5))
test_a_draw_on_an_edge = (
    check(sample_token, probabilities=sixteenths(), draw=one_of(0.0, 0.25, 0.5, 0.75, 0.4999999))
    .sized((1, 6))
    .says(
        "Your token is wrong when the draw is on or next to a running total, or some probabilities "
        "are 0. The total must be above the draw: equal is not enough."
    )
)
test_totals_that_fall_short = (
    check(sample_token, probabilities=barely_short(), draw=one_of(0.999999999, 0.0, 0.999999999))
    .sized((3, 12))
    .says(
        "Your token is wrong for a draw at either end. If no total is above the draw, take the "
        "last token whose probability is not 0. A tiny probability is not 0."
    )
)
