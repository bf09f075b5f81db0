from functools import partial

import numpy as np
from hypothesis import strategies as st

from nnkata import check, inputs, tf

HINTS = [
    "Turn all the logits into log probabilities first, as in softmax_cross_entropy. Then line "
    "things up: the last position's logits score no token, and no logits score the first token.",
    "Drop the last position of the log probabilities, and the first of both tokens and mask. Pick "
    "each token's entry, and add up those in the reply. In the loss, 1 is e to the power of what?",
    "Give np.take_along_axis log_probs[:, :-1] and tokens[:, 1:, None], drop the last axis, "
    "multiply by mask[:, 1:], and sum over time. The loss is the mean of np.logaddexp of 0 and "
    "-beta * margin.",
]


def reply_log_prob(logits, tokens, mask):
    surprises = tf.nn.sparse_softmax_cross_entropy_with_logits(tokens[:, 1:], logits[:, :-1])
    return tf.reduce_sum(tf.where(mask[:, 1:], -surprises, 0), axis=1)


def dpo_loss(chosen, rejected, frozen_chosen, frozen_rejected, beta=0.1):
    lead, frozen_lead = chosen - rejected, frozen_chosen - frozen_rejected
    return -tf.reduce_mean(tf.math.log_sigmoid(beta * (lead - frozen_lead)))


@st.composite
def after_a_prompt(draw):
    batch, time = draw(inputs.shape("batch time"))
    return np.arange(time) >= draw(inputs.among((batch, 1), range(1, time)))


def pairs(log_probs):
    names = ["chosen", "rejected", "frozen_chosen", "frozen_rejected"]
    return check(dpo_loss, **{name: log_probs("batch") for name in names})


LOGITS = "batch time vocabulary"
anywhere = inputs.among("batch time", [True, True, False]).map(
    lambda mask: mask & (np.arange(mask.shape[1]) > 0)
)
# exp overflows above 709, and rounds to 0 below -745.
LEVELS = [sign * x for x in (0.0, 30, 712, 742, 2000, 9997) for sign in (1, -1)]

test_replies = check(
    reply_log_prob,
    logits=inputs.array(LOGITS),
    tokens=inputs.labels("batch time", "vocabulary"),
    mask=after_a_prompt(),
).sized(batch=2, time=(3, 4), vocabulary=(2, 3))
test_any_mask = (
    test_replies.but(logits=inputs.decimals(LOGITS), mask=anywhere)
    .sized(batch=(1, 3), time=(2, 5), vocabulary=(1, 4))
    .says(
        "reply_log_prob goes wrong for other masks, or on the smallest inputs. A token counts "
        "just where its own mask is True, a text with none gets 0, and no axis is dropped."
    )
)
test_huge_logits = test_replies.but(
    logits=st.builds(
        np.add,
        inputs.array(LOGITS, step=0.1),
        inputs.among("batch time 1", LEVELS) | inputs.among(LOGITS, LEVELS),
    )
).says(
    "reply_log_prob goes wrong for huge logits. Shift each position's by their own largest, and "
    "get the logarithms from those, never from probabilities."
)
test_long_texts = (
    test_replies.but(logits=inputs.array(LOGITS, -30, 30, step=5), mask=anywhere)
    .sized(batch=1, time=(12, 20), vocabulary=(5, 11))
    .says(
        "reply_log_prob goes wrong for a long, unlikely reply. Add up the logarithms of all its "
        "tokens, and clip none of them."
    )
)

test_the_loss = pairs(partial(inputs.array, low=-20, high=-1, step=1)).sized((2, 3))
test_another_beta = (
    pairs(partial(inputs.decimals, low=-8, high=0))
    .but(beta=st.sampled_from([0.5, 1.0, 0.01, 2.0]))
    .sized((1, 3))
    .says(
        "dpo_loss goes wrong with another beta, or a single pair. beta multiplies the whole "
        "margin, inside the sigmoid, and nothing is rounded."
    )
)
test_huge_margins = (
    pairs(partial(inputs.among, values=[0.0, -5.0, -40.0, -720.0, -745.0, -3000.0, -10_000.0]))
    .but(beta=st.sampled_from([1.0, 1.0, 0.5, 0.1]))
    .sized((1, 3))
    .says(
        "dpo_loss goes wrong for a huge margin. Far above 0 it costs next to nothing, and far "
        "below 0 the loss keeps growing, so neither clip nor let an exponential overflow."
    )
)
test_a_large_batch = test_the_loss.sized((33, 40)).says(
    "dpo_loss goes wrong for a large batch. Every pair has a loss of its own, and counts alike."
)
