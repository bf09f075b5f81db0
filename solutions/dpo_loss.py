"""The DPO loss: teach a model which of two replies people prefer.

A model that only predicts text is not yet helpful. So people read two replies
to one prompt (the text to be answered), choose one, and reject the other.
Direct preference optimization, DPO, trains the model on such pairs.

First, how likely does the model find a reply? Its tokens' probabilities
multiply, so their logarithms add. The logits at position t score the NEXT
token, so token t is looked up in the softmax of the logits at t - 1:

    position   token   mask     softmax of the logits
       0         0     False    [0.25, 0.75]
       1         1     True     [0.5,  0.5 ]     token 1 had 0.75, at position 0
       2         0     True     [0.9,  0.1 ]     token 0 had 0.5, at position 1

Only the reply's tokens count, and mask marks them: log(0.75) + log(0.5) is
-0.9808. Logits lie from -10,000 to 10,000, where a probability can round to 0.
As in softmax_cross_entropy, get its logarithm from the logits, and never clip.

Second, the loss. A frozen copy of the model, which is never trained, scores
both replies too. The margin is how much more the chosen reply has gained on
that copy than the rejected one has. In log probabilities:

    margin = (chosen - frozen_chosen) - (rejected - frozen_rejected)
    loss   = -log(sigmoid(beta * margin)) = log(1 + e^(-beta * margin))

If chosen has risen from -12 to -10, and rejected has fallen from -6 to -9, the
margin is 2 + 3 = 5. With beta = 0.1 the loss is log(1 + e^-0.5) = 0.4741. A
larger beta is content with a smaller margin, so the model strays less.

beta * margin may be anywhere from -20,000 to 20,000, and -5000 must cost 5000,
though its sigmoid rounds to 0 and e^5000 overflows.

Tools: np.logaddexp(a, b) is log(e^a + e^b), worked out with no overflow:
np.logaddexp(900, 900) is 900.693. np.take_along_axis picks from each row: if a
is [[1, 2], [3, 4]], and where is the array [[1], [0]], then
np.take_along_axis(a, where, axis=-1) is [[2], [3]]. It works at any rank, if
both arrays have the same one: b[..., None] adds a last axis of size 1 to b, and
c[..., 0] drops it again.

In Hugging Face's TRL: `DPOTrainer`, which calls the frozen copy the reference.
The paper: Rafailov and others, "Direct Preference Optimization".
"""

import numpy as np


def reply_log_prob(logits: np.ndarray, tokens: np.ndarray, mask: np.ndarray) -> np.ndarray:
    """Return the log probability of each text's reply, (batch,).

    logits: (batch, time, vocabulary), as gpt_forward gives them for tokens
    tokens: (batch, time), integers from 0 to vocabulary - 1
    mask:   (batch, time), False at position 0, and True or False anywhere else

    A text with no True gets 0. time is at least 2, and the other axes may have
    size 1. Leave the arguments unchanged.

    >>> logits = np.log([[[0.25, 0.75], [0.5, 0.5], [0.9, 0.1]]])
    >>> tokens, mask = np.array([[0, 1, 0]]), np.array([[False, True, True]])
    >>> np.allclose(reply_log_prob(logits, tokens, mask), [-0.98083])
    True
    """
    shifted = logits - logits.max(axis=-1, keepdims=True)
    log_probs = shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))
    of_next = np.take_along_axis(log_probs[:, :-1], tokens[:, 1:, None], -1)
    return (of_next[:, :, 0] * mask[:, 1:]).sum(axis=1)


def dpo_loss(
    chosen: np.ndarray,
    rejected: np.ndarray,
    frozen_chosen: np.ndarray,
    frozen_rejected: np.ndarray,
    beta: float = 0.1,
) -> float:
    """Return one number: the mean of the pairs' losses. beta is above 0.

    The four arrays are log probabilities, (batch,), with one for each pair of
    replies. batch may be 1. Leave them unchanged.

    >>> chosen, rejected = np.array([-10.0]), np.array([-9.0])
    >>> loss = dpo_loss(chosen, rejected, np.array([-12.0]), np.array([-6.0]))
    >>> round(float(loss), 4)
    0.4741
    """
    margin = (chosen - frozen_chosen) - (rejected - frozen_rejected)
    return float(np.logaddexp(0, -beta * margin).mean())
